import { useSignal } from "@preact/signals";
import { RotateCcw, Trash2 } from "lucide-preact";
import type { TypeInfo } from "../../../generated/outputs.js";
import { setup } from "../../state/editor";
import { configure } from "../../state/settings";
import { ColorField, SelectField } from "../../ui/choices";
import { Dialog } from "../../ui/Dialog";
import { EntityIcon, usualColor } from "../../ui/EntityIcon";
import { IconButton } from "../../ui/IconButton";
import { NumberField } from "../../ui/NumberField";
import { TextField } from "../../ui/TextField";
import { reportRefusal } from "../../ui/useEntry";
import { freshName } from "./names";

const remove = (name: string) => reportRefusal(() => configure({ type: "delete_type", name }));

export function Types() {
  const showsWeights = useSignal(false);
  const showWeights = (value: boolean) => {
    showsWeights.value = value;
  };
  const { types } = setup.value;
  return (
    <>
      <p class="note">A type decides which motives an entity appeals to. Your own types join the palette.</p>
      {types
        .filter((type) => !type.built_in)
        .map(({ name, color }) => (
          <div key={name} class="named">
            <TextField
              label="Type name"
              hidesLabel
              class="grow"
              value={name}
              onCommit={(to) => configure({ type: "rename_type", name, to })}
            />
            <ColorField
              label={`Colour of ${name}`}
              hidesLabel
              value={color ?? ""}
              usual={usualColor(name)}
              onCommit={(to) => configure({ type: "type_color", name, color: to || null })}
            />
            <IconButton icon={Trash2} label={`Delete ${name}`} onClick={() => remove(name)} />
          </div>
        ))}
      <SelectField
        label="Add a type"
        placeholder="That begins like…"
        value={null}
        choices={types.map(({ name, label }) => ({ value: name, label }))}
        onCommit={(like) => configure({ type: "add_type", name: freshName("My type", types), like })}
      />
      <button type="button" class="outlined" onClick={() => showWeights(true)}>
        Edit the weights…
      </button>
      {showsWeights.value && <Weights onClose={() => showWeights(false)} />}
    </>
  );
}

function Weights({ onClose }: { onClose(): void }) {
  const { motives, types } = setup.value;
  return (
    <Dialog title="Weights" class="weights" onClose={onClose}>
      <p class="note">
        How strongly each motive draws a player to each type: 1 attracts most, −1 repels most.
      </p>
      <table>
        <thead>
          <tr>
            <th scope="col">Type</th>
            {motives.map(({ label, tooltip }) => (
              <th key={label} scope="col" title={tooltip}>
                {label}
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {types.map((type) => (
            <WeightsRow key={type.name} {...type} />
          ))}
        </tbody>
      </table>
    </Dialog>
  );
}

function WeightsRow({ name, label, color, weights, built_in, own }: TypeInfo) {
  return (
    <tr>
      <th scope="row" class="clipped" title={label}>
        <EntityIcon type={name} color={color} size={18} /> {label}
      </th>
      {setup.value.motives.map(({ motive, label: motiveLabel }, place) => {
        const weight = weights[place] ?? 0;
        return (
          <td key={motive} class={weight < 0 ? "repels" : undefined} style={{ "--pull": Math.abs(weight) }}>
            <NumberField
              label={`${label}, ${motiveLabel}`}
              hidesLabel
              step={0.1}
              value={weight}
              onCommit={(weight) => configure({ type: "weight", name, motive, weight })}
            />
          </td>
        );
      })}
      <td>
        {built_in && own && (
          <IconButton icon={RotateCcw} label={`Reset ${label}`} onClick={() => remove(name)} />
        )}
      </td>
    </tr>
  );
}
