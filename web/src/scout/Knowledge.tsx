import { RotateCcw } from "lucide-preact";
import type { ScoutAction, TypeInfo } from "../../generated/outputs.js";
import { setup } from "../state/editor";
import { Checkbox, SelectField } from "../ui/choices";
import { Dialog } from "../ui/Dialog";
import { EntityIcon } from "../ui/EntityIcon";
import { IconButton } from "../ui/IconButton";
import { NumberField } from "../ui/NumberField";
import { setHabit } from "./settings";

const ACTIONS = [
  { value: "interact", label: "Interact" },
  { value: "wait", label: "Wait" },
  { value: "shoot", label: "Shoot" },
];

export function Knowledge({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="What the scout knows" class="scout-knowledge" onClose={onClose}>
      <p class="note">
        It goes to whatever has the most desire, less its distance as a share of the player's sight. A testing
        scout ignores nothing, and tries all three actions.
      </p>
      <table>
        <thead>
          <tr>
            <th scope="col">Type</th>
            <th scope="col">Action</th>
            <th scope="col">Desire, 0 to 1</th>
            <td colSpan={2} />
          </tr>
        </thead>
        <tbody>
          {setup.value.types.map((type) => (
            <Row key={type.name} {...type} />
          ))}
        </tbody>
      </table>
    </Dialog>
  );
}

function Row({ name, label, color, habit: { action, desire, ignore } }: TypeInfo) {
  const isChanged = Object.hasOwn(setup.value.scouting.scout.knowledge ?? {}, name);
  return (
    <tr>
      <th scope="row" class="clipped" title={label}>
        <EntityIcon type={name} color={color} size={18} /> {label}
      </th>
      <td>
        <SelectField
          label={`${label}, action`}
          hidesLabel
          value={action}
          choices={ACTIONS}
          onCommit={(action) => setHabit(name, { action: action as ScoutAction })}
        />
      </td>
      <td>
        <NumberField
          label={`${label}, desire`}
          hidesLabel
          step={0.1}
          value={desire}
          onCommit={(desire) => setHabit(name, { desire })}
        />
      </td>
      <td>
        <Checkbox
          label="Ignore"
          tooltip={label}
          value={ignore}
          onCommit={(ignore) => setHabit(name, { ignore })}
        />
      </td>
      <td>
        {isChanged && <IconButton icon={RotateCcw} label={`Reset ${label}`} onClick={() => setHabit(name)} />}
      </td>
    </tr>
  );
}
