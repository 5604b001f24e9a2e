import { CircleCheck, Eye, Info, type LucideIcon, OctagonX, TriangleAlert } from "lucide-preact";
import type { Finding, Severity } from "../../generated/outputs.js";
import { grouped } from "../panel/format";
import { obstacle, phase, results, stale } from "../state/run";
import { seekOut } from "../watch/players";
import { close, findings, open, opened, openedMember } from "./state";
import "./findings.css";

const SEVERITIES: Record<Severity, [label: string, icon: LucideIcon]> = {
  error: ["Error", OctagonX],
  warning: ["Warning", TriangleAlert],
  note: ["Note", Info],
};
/** Seconds before the telling moment at which a player is picked up, so that it can be seen coming. */
const LEAD = 2;
/** Members of a flood that are listed. */
const MOST_LISTED = 100;

export function Findings() {
  const list = findings.value;
  if (!list)
    return (
      <p class="findings-none">{obstacle.value ?? "Findings show once players have walked the level."}</p>
    );
  const agents = results.value?.summary.agents ?? 0;
  const isRunning = phase.value === "running" || phase.value === "baking";
  return (
    <section class="findings" aria-label="Findings" data-stale={stale.value}>
      <p class="quiet">
        {stale.value
          ? "From before your last change."
          : `From ${grouped(agents)} player${agents === 1 ? "" : "s"}${isRunning ? " so far" : ""}, worst first.`}
      </p>
      {list.length === 0 && (
        <p class="findings-none">
          <CircleCheck /> Nothing to fix was found.
        </p>
      )}
      <ul>
        {list.map((finding, place) => (
          <Row key={place} finding={finding} />
        ))}
      </ul>
      {list.some(({ share }) => share) && (
        <p class="note">Open a finding for more. A range in brackets there is a 95% confidence interval.</p>
      )}
    </section>
  );
}

function Row({ finding }: { finding: Finding }) {
  const [label, Icon] = SEVERITIES[finding.severity];
  const isOpen = opened.value === finding;
  const { members } = finding;
  return (
    <li class="finding" data-severity={finding.severity}>
      <button type="button" aria-expanded={isOpen} onClick={() => (isOpen ? close() : open(finding))}>
        <Icon />
        <span class="unseen">{label}: </span>
        <span>{finding.title}</span>
      </button>
      {isOpen && <Details {...(openedMember.value ?? finding)} />}
      {isOpen && members.length > 0 && (
        <ul class="members" aria-label={finding.title}>
          {members.slice(0, MOST_LISTED).map((member, place) => (
            <li key={place}>
              <button
                type="button"
                aria-pressed={member === openedMember.value}
                onClick={() => open(finding, member)}
              >
                <span class="clipped">{member.title}</span>
              </button>
            </li>
          ))}
          {members.length > MOST_LISTED && <li class="quiet">and {members.length - MOST_LISTED} more</li>}
        </ul>
      )}
    </li>
  );
}

function Details({ message, advice, player }: Finding) {
  return (
    <div class="details">
      <p>{message}</p>
      <p class="quiet">{advice}</p>
      {player && (
        <button
          type="button"
          class="outlined"
          disabled={stale.value}
          onClick={() => seekOut(player.agent, Math.max(0, player.seconds - LEAD))}
        >
          <Eye /> Watch a player
        </button>
      )}
    </div>
  );
}
