import { useSignal } from "@preact/signals";
import { Check, Copy } from "lucide-preact";
import { useRef } from "preact/hooks";
import { notify } from "../state/notices";
import { Labelled } from "../ui/Labelled";

interface Props {
  label: string;
  text: string;
  /** What the button says. */
  verb: string;
  isMain?: boolean;
}

/** Text to take away, and the button that copies it. */
export function CopyBox({ label, text, verb, isMain }: Props) {
  const box = useRef<HTMLInputElement>(null);
  const copied = useSignal<string>();
  const copy = async () => {
    // Selected first, for the older way, which is all that frames and plain HTTP have.
    box.current?.focus();
    box.current?.select();
    try {
      if (!document.execCommand("copy")) await navigator.clipboard.writeText(text);
      copied.value = text;
    } catch {
      notify("error", "Could not copy", ["The link is selected. Copy it with Ctrl+C, or by a long press."]);
    }
  };
  const isCopied = copied.value === text;
  return (
    <Labelled label={label}>
      {(id) => (
        <div class="control copy-box">
          <input id={id} ref={box} type="text" readOnly value={text} onFocus={() => box.current?.select()} />
          <button type="button" class={isMain ? "primary" : "outlined"} aria-live="polite" onClick={copy}>
            {isCopied ? <Check /> : <Copy />} {isCopied ? "Copied" : verb}
          </button>
        </div>
      )}
    </Labelled>
  );
}
