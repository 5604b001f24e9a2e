/** What the editor asks of the browser. */
import type { Request } from "../../generated/outputs.js";
import { send, wantedField } from "./editor";
import { notify } from "./notices";
import { chooseSketch } from "./sketch";

export function honour(request: Request) {
  if (request.type === "copy") void copy(request.text);
  else if (request.type === "paste") void paste();
  else if (request.type === "choose_sketch") chooseSketch();
  else if (request.type === "focus") wantedField.value = request.property;
  else notify("warning", "About that change", [request.text]);
}

async function copy(text: string) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page served over plain HTTP, as in a classroom, has only the older way.
    const fill = (event: ClipboardEvent) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    addEventListener("copy", fill);
    if (!document.execCommand("copy"))
      notify("error", "Could not copy", ["The browser keeps this page from the clipboard."]);
    removeEventListener("copy", fill);
  }
}

async function paste() {
  const text = await navigator.clipboard?.readText().catch(() => undefined);
  if (text) send({ type: "paste", text });
  else notify("warning", "Nothing was pasted", ["The clipboard is empty or closed to menus. Try Ctrl+V."]);
}
