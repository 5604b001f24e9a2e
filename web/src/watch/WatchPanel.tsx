import { signal } from "@preact/signals";
import type { Story } from "../../generated/outputs.js";
import { duration } from "../panel/format";
import { setup } from "../state/editor";
import { readSettings } from "../state/settings";
import { ActionButton } from "../tools/ActionButton";
import { tip } from "../tools/Tooltip";
import { WatchedTree } from "../tree/WatchedTree";
import { sentenceCase } from "../ui/EntityIcon";
import { Memory } from "./Memory";
import { PlayerList } from "./PlayerList";
import { changes, story, trouble, watched } from "./state";
import { WhatIf } from "./WhatIf";
import { Why } from "./Why";
import "../ui/segments.css";
import "./panel.css";
import "./list.css";
import "./why.css";
import "./memory.css";
import "./what-if.css";

const PARTS = { Why, Memory, "What if": WhatIf };
export const part = signal<keyof typeof PARTS>("Why");

export function WatchPanel() {
  if (watched.value === undefined) return <PlayerList />;
  const isTree = (name: string) => name === "Why" && !!story.value?.tree;
  const Part = isTree(part.value) ? WatchedTree : PARTS[part.value];
  const { seed, time } = readSettings();
  return (
    <section class="watch" aria-labelledby="watched">
      <header>
        <h2 id="watched" title={`Seed ${seed}, with ${time} s to play`}>
          Player {watched.value} {changes.value && <span class="badge">Changed</span>}
        </h2>
        <ActionButton id="previous_player" look="icon" />
        <ActionButton id="next_player" look="icon" />
        <ActionButton id="stop_watching" look="icon" />
      </header>
      {story.value ? (
        <>
          <Character {...story.value} />
          <div class="segments">
            {(Object.keys(PARTS) as (keyof typeof PARTS)[]).map((name) => {
              const choose = () => {
                part.value = name;
              };
              return (
                <button key={name} type="button" aria-pressed={part.value === name} onClick={choose}>
                  {isTree(name) ? "Tree" : name}
                </button>
              );
            })}
          </div>
          <Part />
        </>
      ) : (
        <p class="quiet">{trouble.value ? `Nobody can walk this yet: ${trouble.value}` : "Setting out…"}</p>
      )}
    </section>
  );
}

function Character({ profile, outcome, seconds, traits, tree }: Story) {
  const motives = setup.value.motives.map((info, place) => ({ ...info, value: traits.motives[place] ?? 0 }));
  return (
    <>
      <p class="quiet clipped">
        {sentenceCase(profile)} · <span class={`dot ${outcome}`} /> {sentenceCase(outcome)} at{" "}
        {duration(seconds)}
      </p>
      <dl class="motives" aria-label="Motives" hidden={!!tree}>
        {[
          ...motives,
          { label: "Experience", tooltip: "Keeps more in mind, and for longer", value: traits.experience },
        ].map(({ label, tooltip, value }) => (
          <div key={label} {...tip(`${label} ${Math.round(100 * value)}`, tooltip)}>
            <dt>{label}</dt>
            <dd class="meter" style={{ "--share": value }}>
              <span class="unseen">{Math.round(100 * value)}</span>
            </dd>
          </div>
        ))}
      </dl>
    </>
  );
}
