import { Plus, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { MoodPart } from "../../generated/inputs.js";
import type { Affect } from "../../generated/outputs.js";
import { problemText } from "../state/notices";
import { SelectField } from "../ui/choices";
import { IconButton } from "../ui/IconButton";
import { NumberField } from "../ui/NumberField";
import { TextField } from "../ui/TextField";
import { chooseRest, edit, type Sheet } from "./state";

const STEPS = { action: 0.0001, modifier: 0.1, affect: 10 };
const TABLES = { action: "actions", modifier: "modifiers", affect: "adjacent" } as const;

function Name({ part, name }: { part: MoodPart; name: string }) {
  return (
    <div class="control">
      <TextField
        label={`Name of ${part} ${name}`}
        hidesLabel
        class="grow"
        value={name}
        onCommit={(to) => edit({ type: "rename", part, name, to })}
      />
      <IconButton
        icon={X}
        label={`Remove ${part} ${name}`}
        onClick={() => edit({ type: "remove", part, name })}
      />
    </div>
  );
}

function Add({ part, names }: { part: MoodPart; names: string[] }) {
  const add = () => {
    let number = names.length + 1;
    while (names.includes(`${part}_${number}`)) number++;
    void edit({ type: "add", part, name: `${part}_${number}` });
  };
  return (
    <button type="button" onClick={add}>
      <Plus /> Add {part}
    </button>
  );
}

export function RuleTable({ rules: { affects, actions, modifiers }, rest, warnings }: Sheet) {
  const names = affects.map(({ name }) => name);
  const group = (heading: string, note: string, more?: ComponentChildren) => (
    <tr class="group">
      <th scope="rowgroup" colSpan={affects.length + 1}>
        <b>{heading}</b> <span class="quiet">{note}</span> {more}
      </th>
    </tr>
  );
  const cell = (affect: Affect, part: MoodPart, name: string, row: number) => {
    const value = affect[TABLES[part]][row] ?? 0;
    const sign = Math.sign(part === "modifier" ? 0 : value);
    return (
      <td key={affect.name} class={["falls", "", "rises"][sign + 1]}>
        {(part !== "affect" || name !== affect.name) && (
          <NumberField
            label={`${affect.name}: ${part === "affect" ? "next" : part} ${name}`}
            hidesLabel
            isFine
            step={STEPS[part]}
            value={value}
            onCommit={(value) => edit({ type: "set", affect: affect.name, part, name, value })}
          />
        )}
      </td>
    );
  };
  const rows = (part: MoodPart, all: string[]) =>
    all.map((name, row) => (
      <tr key={`${part}${row}`}>
        <th scope="row">{part === "affect" ? name : <Name part={part} name={name} />}</th>
        {affects.map((affect) => cell(affect, part, name, row))}
      </tr>
    ));
  const restChoices = actions.map((name) => ({ value: name, label: name }));
  if (!actions.includes("resting")) restChoices.unshift({ value: "", label: "None" });
  return (
    <>
      <table class="rule-table" style={{ minWidth: `${170 + 124 * affects.length}px` }}>
        <thead>
          <tr>
            <td>
              <Add part="affect" names={names} />
            </td>
            {names.map((name, column) => (
              <th key={column} scope="col">
                <Name part="affect" name={name} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {group("Actions", "What one update adds to each affect.", <Add part="action" names={actions} />)}
          {rows("action", actions)}
        </tbody>
        <tbody>
          {group("Modifiers", "What that is multiplied by.", <Add part="modifier" names={modifiers} />)}
          {rows("modifier", modifiers)}
        </tbody>
        <tbody>
          {group("At rest", "The resting action leads each affect to this value, from 0 to 1.")}
          <tr>
            <th scope="row">
              <SelectField
                label="Resting action"
                hidesLabel
                value={actions[rest ?? -1] ?? ""}
                choices={restChoices}
                onCommit={chooseRest}
              />
            </th>
            {affects.map(({ name: affect, equilibrium }) => (
              <td key={affect}>
                <NumberField
                  label={`${affect}: equilibrium`}
                  hidesLabel
                  step={0.05}
                  value={equilibrium}
                  onCommit={(value) => edit({ type: "equilibrium", affect, value })}
                />
              </td>
            ))}
          </tr>
        </tbody>
        <tbody>
          {group("Ties", "When several overtake a column's affect together, these weights draw the next.")}
          {rows("affect", names)}
        </tbody>
      </table>
      {warnings.map(problemText).map((text) => (
        <p key={text} class="note">
          {text}
        </p>
      ))}
    </>
  );
}
