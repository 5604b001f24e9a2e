import { CircleAlert, Info, X } from "lucide-preact";
import { dismiss, notices } from "../state/notices";

export function Notices() {
  return (
    <div class="notices" aria-live="polite">
      {notices.value.map((notice) => (
        <div
          key={notice.title}
          class={`island notice ${notice.kind}`}
          role={notice.kind === "error" ? "alert" : "note"}
        >
          {notice.kind === "error" ? <CircleAlert /> : <Info />}
          <div>
            <strong>{notice.title}</strong>
            {notice.lines.map((line) => (
              <p key={line}>{line}</p>
            ))}
          </div>
          <button
            type="button"
            class="icon"
            aria-label="Dismiss"
            onClick={() => dismiss((other) => other === notice)}
          >
            <X />
          </button>
        </div>
      ))}
    </div>
  );
}
