/** The lab's dungeon generator. */
import { signal } from "@preact/signals";
import { Dices } from "lucide-preact";
import { useEffect, useMemo } from "preact/hooks";
import type { DungeonCensus } from "../../generated/outputs.js";
import { Extras } from "../extras/extras";
import { begin } from "../state/autosave";
import { level } from "../state/level";
import { openStarter, STARTERS } from "../state/library";
import { describe, dismiss, notify } from "../state/notices";
import { isPanic } from "../state/recovery";
import { SelectField } from "../ui/choices";
import { sentenceCase } from "../ui/EntityIcon";
import { NumberField } from "../ui/NumberField";
import "./dungeon.css";

const WORDS: Record<number, string> = { 0: "very easy", 1: "easy", 3: "normal", 6: "hard", 10: "very hard" };
const DIFFICULTIES = Array.from({ length: 21 }, (_, step) => ({
  value: String(step),
  label: WORDS[step] ? `${step}, ${WORDS[step]}` : String(step),
}));

const TUTORIAL = STARTERS.find(({ id }) => id === "tutorial");

const seed = signal(1);
const difficulty = signal("3");
const made = signal<{ opened: number; census: DungeonCensus }>();

function setSeed(to: number) {
  if (!Number.isSafeInteger(to) || to < 0) throw new Error("needs a whole number of 0 or more");
  seed.value = to;
}

export function Generator() {
  const held = useMemo<{ extras?: Extras }>(() => ({}), []);
  useEffect(() => () => held.extras?.stop("it was closed"), []);
  const generate = async () => {
    if (!held.extras?.isAlive) held.extras = new Extras();
    try {
      const [text, census] = await held.extras.call("generateDungeon", seed.value, difficulty.value);
      dismiss(() => true);
      begin(text, { stem: `dungeon-${seed.value}` });
      made.value = { opened: level.value.opened, census };
    } catch (error) {
      if (isPanic(error)) throw error;
      notify("error", "Could not make the dungeon", [describe(error)]);
    }
  };
  const roll = () => {
    setSeed(1 + Math.floor(Math.random() * 99_999));
    void generate();
  };
  const setDifficulty = (to: string) => {
    difficulty.value = to;
  };
  return (
    <div class="dungeon fields two">
      <NumberField
        label="Dungeon seed"
        tooltip="The same seed gives the same rooms"
        isWhole
        value={seed.value}
        onCommit={setSeed}
      />
      <SelectField
        label="Difficulty"
        value={difficulty.value}
        choices={DIFFICULTIES}
        onCommit={setDifficulty}
      />
      <button type="button" class="primary" onClick={generate}>
        Generate
      </button>
      <button type="button" class="outlined" onClick={roll}>
        <Dices /> Surprise me
      </button>
      {made.value?.opened === level.value.opened && (
        <dl aria-label="What it was made with">
          {Object.entries(made.value.census).map(([thing, count]) => (
            <div key={thing}>
              <dt>{sentenceCase(thing)}</dt>
              <dd>{count}</dd>
            </div>
          ))}
        </dl>
      )}
      <p class="note">
        A dungeon of 30 × 30 m opens as a new level, which you can edit and play like any other. Your own work
        stays under Levels.
      </p>
      <button type="button" class="outlined tutorial" onClick={() => TUTORIAL && openStarter(TUTORIAL)}>
        Try the five-section tutorial
      </button>
    </div>
  );
}
