import { CircleAlert, Info, X } from "lucide-preact";
import { mode } from "../share/mode";
import { entryAtHand, isBehind } from "../state/autosave";
import { saveFile } from "../state/files";
import { openEntry } from "../state/library";
import { dismiss, type Notice, notices } from "../state/notices";
import { drafts, fault } from "../store/shelf";
import { showLevels } from "./levels/LevelsDialog";

export function Notices() {
  const lasting = [storageWarning(), behindWarning()].filter((notice) => notice !== undefined);
  return (
    <div class="notices" aria-live="polite">
      {lasting.map((notice) => (
        <NoticeCard key={notice.title} notice={notice} />
      ))}
      {notices.value.map((notice) => (
        <NoticeCard
          key={notice.title}
          notice={notice}
          onDismiss={() => dismiss((other) => other === notice)}
        />
      ))}
    </div>
  );
}

function NoticeCard({ notice, onDismiss }: { notice: Notice; onDismiss?: () => void }) {
  return (
    <div class={`island notice ${notice.kind}`} role={notice.kind === "error" ? "alert" : "note"}>
      {notice.kind === "error" ? <CircleAlert /> : <Info />}
      <div>
        <strong>{notice.title}</strong>
        {notice.lines.map((line) => (
          <p key={line}>{line}</p>
        ))}
        {notice.offers && (
          <div class="offers">
            {notice.offers.map(({ label, run }) => (
              <button key={label} type="button" class="outlined" onClick={run}>
                {label}
              </button>
            ))}
          </div>
        )}
      </div>
      {onDismiss && (
        <button type="button" class="icon" aria-label="Dismiss" onClick={onDismiss}>
          <X />
        </button>
      )}
    </div>
  );
}

function storageWarning(): Notice | undefined {
  // Whoever only looks or plays has nothing to lose.
  if (!fault.value || mode.value !== "edit") return undefined;
  const hasOthers = drafts.value.some(({ id }) => id !== entryAtHand.value?.id);
  const offers = [{ label: "Download this level", run: saveFile }];
  if (hasOthers || fault.value === "full") offers.push({ label: "Show my levels", run: showLevels });
  const lines = ["Changes may be lost when this tab closes. Download the level to keep them."];
  if (hasOthers) lines.push("Another of your levels is waiting to be stored too.");
  if (fault.value === "full") lines.push("Deleting levels for good makes room.");
  return { kind: "error", title: `This browser's storage is ${fault.value}`, lines, offers };
}

function behindWarning(): Notice | undefined {
  const entry = entryAtHand.value;
  if (!entry || !isBehind.value) return undefined;
  return {
    kind: "warning",
    title: "Another tab has changed this level",
    lines: ["If you edit it here, your changes go into a copy."],
    offers: [{ label: "Show the newer version", run: () => void openEntry(entry) }],
  };
}
