import { Plus, X } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { BattleSides, Combatant } from "../../../generated/outputs.js";
import { IconButton } from "../../ui/IconButton";
import { NumberField } from "../../ui/NumberField";
import { SolverControls } from "../SolverControls";
import { Outcome } from "./Outcome";
import { selectedEntities, setSides, sides, solver, takeFromLevel } from "./state";
import "./fight.css";

export function Fight() {
  useEffect(() => {
    if (!solver.result.peek()) void solver.start();
    return () => {
      // What is left would be the answer for other sides.
      if (solver.progress.peek()) solver.result.value = undefined;
      solver.cancel();
    };
  }, []);
  const [selected, answer] = [selectedEntities(), solver.result.value];
  return (
    <div class="attrition">
      <div>
        <Side side="party" heading="Party, who strike first" kind="Player" />
        <Side side="enemies" heading="Enemies" kind="Enemy" />
        <button
          type="button"
          class="outlined"
          title="The level's player against them. Select enemies in the view to take only those"
          onClick={() => takeFromLevel(selected)}
        >
          {selected.length > 0 ? "Take the selected enemies" : "Take the level's enemies"}
        </button>
        <SolverControls solver={solver} />
      </div>
      <div class="outcome" aria-busy={solver.progress.value !== undefined}>
        {answer && <Outcome {...answer} />}
      </div>
    </div>
  );
}

function Side({ side, heading, kind }: { side: keyof BattleSides; heading: string; kind: string }) {
  const all = sides.value[side];
  const set = (fighters: Combatant[]) => setSides({ [side]: fighters });
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">{heading}</th>
          <th scope="col">Health</th>
          <th scope="col">Attack</th>
          <td>
            <IconButton
              icon={Plus}
              label={`Add ${kind.toLowerCase()}`}
              onClick={() => set([...all, { health: 20, attack: 5, ...all.at(-1), name: "" }])}
            />
          </td>
        </tr>
      </thead>
      <tbody>
        {all.map((fighter, at) => {
          const name = fighter.name || `${kind} ${at + 1}`;
          return (
            <tr key={at}>
              <th scope="row">{name}</th>
              {(["health", "attack"] as const).map((key) => (
                <td key={key}>
                  <NumberField
                    label={`${name}: ${key}`}
                    hidesLabel
                    value={fighter[key]}
                    onCommit={(value) => set(all.with(at, { ...fighter, [key]: value }))}
                  />
                </td>
              ))}
              <td>
                <IconButton
                  icon={X}
                  label={`Remove ${name}`}
                  disabled={all.length === 1}
                  onClick={() => set(all.toSpliced(at, 1))}
                />
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
