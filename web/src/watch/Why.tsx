/** The latest decision: each candidate's score, term by term. */
import { computed, useSignal } from "@preact/signals";
import { Check } from "lucide-preact";
import { useRef } from "preact/hooks";
import { scoreTerms } from "../../generated/footfall.js";
import type { Prospect } from "../../generated/outputs.js";
import { clockTime, percent } from "../panel/format";
import { setPlaying } from "../state/clock";
import { ActionButton } from "../tools/ActionButton";
import { tip } from "../tools/Tooltip";
import { OwnIcon } from "../ui/OwnIcon";
import { snapshot } from "./state";

/** Rows that are drawn at first, and added at each asking. */
const ROWS = 40;

const terms = computed(() =>
  scoreTerms().map(([term, color]) => ({ ...term, color: `rgb(${color.join(" ")})` })),
);

const signed = (value: number) => value.toFixed(2).replace("-0.00", "0.00").replace("-", "−");
const total = (values: number[], part: typeof Math.max) =>
  values.reduce((sum, value) => sum + part(value, 0), 0);

/** Turns a stretch of score into a bar's place, on a scale that holds `least` to `most`. */
function scale(least: number, most: number) {
  const share = (score: number) => `${(100 * score) / (Math.max(most, 1) - least)}%`;
  return (from: number, to: number) => ({
    left: share(Math.min(from, to) - least),
    width: share(Math.abs(to - from)),
  });
}

/** The places of the terms that have counted so far. None is dropped, so the rows hold still during a replay. */
function useTermsInPlay(candidates: Prospect[] = []) {
  const places = useRef(new Set<number>()).current;
  for (const candidate of candidates)
    for (const [place, value] of candidate.terms.entries()) if (value !== 0) places.add(place);
  return places;
}

export function Why() {
  const [picked, rows] = [useSignal<{ tick: number; place: number }>(), useSignal(ROWS)];
  const decision = snapshot.value?.decision;
  const inPlay = useTermsInPlay(decision?.candidates);
  if (!decision) return <p class="quiet">It has weighed nothing yet.</p>;
  const { tick, candidates } = decision;
  const place =
    picked.value?.tick === tick ? picked.value.place : candidates.findIndex((one) => one.is_chosen);
  const shown = candidates[place];
  const span = scale(
    Math.min(...candidates.map((one) => total(one.terms, Math.min))),
    Math.max(...candidates.map((one) => total(one.terms, Math.max))),
  );
  const pick = (place: number) => {
    setPlaying(false);
    picked.value = { tick, place };
  };
  const showMore = () => {
    rows.value += ROWS;
  };
  return (
    <div class="why">
      <div class="row">
        <p class="grow quiet">
          At {clockTime(tick / 10)} it weighed {candidates.length} {candidates.length === 1 ? "way" : "ways"}
        </p>
        <ActionButton id="previous_choice" look="icon" />
        <ActionButton id="next_choice" look="icon" />
      </div>
      {shown && <Terms {...shown} rank={place + 1} inPlay={inPlay} />}
      {shown && (
        <p class="row quiet heads" aria-hidden="true">
          <span class="grow">Candidate</span>
          <span>Score</span>
          <span
            {...tip("Chance", "Those within 0.4 of the best go into a draw, so the best does not always win")}
          >
            Chance
          </span>
        </p>
      )}
      <ol aria-label="Candidates">
        {candidates.slice(0, rows.value).map((candidate, at) => (
          <li key={at}>
            <button type="button" aria-pressed={at === place} onClick={() => pick(at)}>
              <span class="rank" data-chosen={candidate.is_chosen}>
                {at + 1}
              </span>
              <span class="clipped">
                {candidate.kind && <OwnIcon type={candidate.kind} entity={candidate.entity} size={16} />}{" "}
                {candidate.label}
                {candidate.is_chosen && <Check role="img" aria-label="chosen" />}
              </span>
              <b>{signed(candidate.score)}</b>
              <span>{percent(candidate.chance, 1)}</span>
              <Stack values={candidate.terms} span={span} />
            </button>
          </li>
        ))}
      </ol>
      {candidates.length > rows.value && (
        <button type="button" class="outlined" onClick={showMore}>
          Show more candidates
        </button>
      )}
    </div>
  );
}

function Stack({ values, span }: { values: number[]; span: ReturnType<typeof scale> }) {
  return (
    <span class="bars">
      {terms.value.map(({ name, color }, term) => {
        const value = values[term] ?? 0;
        const from = total(values.slice(0, term), value < 0 ? Math.min : Math.max);
        return value !== 0 && <i key={name} style={{ ...span(from, from + value), background: color }} />;
      })}
      <i class="zero" style={span(0, 0)} />
    </span>
  );
}

type TermsProps = Prospect & { rank: number; inPlay: Set<number> };

function Terms({ label, terms: values, score, is_chosen, rank, inPlay }: TermsProps) {
  const span = scale(Math.min(0, ...values), Math.max(...values));
  return (
    <table class="terms" aria-label="Terms of the score">
      <caption>
        <span>
          <span class="rank" data-chosen={is_chosen}>
            {rank}
          </span>{" "}
          <b class="clipped" title={label}>
            {label}
          </b>{" "}
          <span class="quiet">{is_chosen ? "chosen" : "passed over"}</span>
        </span>
      </caption>
      <tbody>
        {terms.value.map(({ name, label, meaning, color }, term) => {
          const value = values[term] ?? 0;
          if (!inPlay.has(term)) return null;
          return (
            <tr key={name} class={value === 0 ? "quiet" : undefined} {...tip(label, meaning)}>
              <th scope="row">
                <span class="dot" style={{ background: color }} /> {label}
              </th>
              <td>
                <span class="bars">
                  <i style={{ ...span(0, value), background: color }} />
                  <i class="zero" style={span(0, 0)} />
                </span>
              </td>
              <td data-value={value}>{value === 0 ? "–" : signed(value)}</td>
            </tr>
          );
        })}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row" colSpan={2}>
            Score
          </th>
          <td data-value={score}>{signed(score)}</td>
        </tr>
      </tfoot>
    </table>
  );
}
