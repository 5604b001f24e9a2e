import { Download } from "lucide-preact";
import { downloadEntry } from "../state/library";
import { drafts, entries } from "../store/shelf";

/** Stands in for the page when the engine has failed and a reload would not help, or would lose work. */
export function Halted({ cause }: { cause: string }) {
  const isAtRisk = drafts.value.length > 0;
  return (
    <main class="halted island">
      <h1>Footfall has stopped</h1>
      <p role="alert">
        {isAtRisk
          ? "This browser could not store your latest changes. Download them before you reload."
          : "No work is lost."}
      </p>
      {entries.value
        .filter(({ deleted }) => !deleted)
        .map((entry) => (
          <button key={entry.id} type="button" class="outlined" onClick={() => downloadEntry(entry)}>
            <Download /> <span class="clipped">Download “{entry.name}”</span>
          </button>
        ))}
      <button type="button" class="primary" onClick={() => location.reload()}>
        Reload
      </button>
      <p class="note">The cause: {cause}</p>
    </main>
  );
}
