/** Places to paste links into, for where the address bar is no use. */
import { ClipboardPaste } from "lucide-preact";
import { Dialog } from "../ui/Dialog";
import { closeDialog } from "./mode";
import { openLinks } from "./opening";

const LABEL = "Paste a level or walks";

function submit(event: SubmitEvent) {
  event.preventDefault();
  const form = event.currentTarget as HTMLFormElement;
  const text = String(new FormData(form).get("links"));
  form.reset();
  closeDialog("paste");
  openLinks(text);
}

/** The box takes many lines, but Enter loads them. */
function submitOnEnter(event: KeyboardEvent) {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  (event.currentTarget as HTMLTextAreaElement).form?.requestSubmit();
}

const BOX = {
  name: "links",
  "aria-label": LABEL,
  required: true,
  spellcheck: false,
  onKeyDown: submitOnEnter,
};

export function PasteDialog() {
  return (
    <Dialog title="Paste a link" class="pasting" onClose={() => closeDialog("paste")}>
      <form onSubmit={submit}>
        <p class="quiet">
          A link to a level opens beside your own levels, and replaces none. Walks that people have sent back
          can be pasted all at once, with whatever they wrote around them.
        </p>
        <textarea {...BOX} rows={7} autofocus />
        <button type="submit" class="primary">
          Load
        </button>
      </form>
    </Dialog>
  );
}

/** Always in sight inside a frame. */
export function PasteBar() {
  return (
    <form class="island bar paste-bar" onSubmit={submit}>
      <ClipboardPaste />
      <textarea {...BOX} rows={1} placeholder="Paste a link here" />
      <button type="submit">Load</button>
    </form>
  );
}
