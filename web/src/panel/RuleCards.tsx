/** The selection's rules in the inspector, and the controls that point things out in the view. */
import { MousePointerClick, Spline, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Field, Property, Rule, RuleCard } from "../../generated/outputs.js";
import { attempt, send } from "../state/editor";
import { thenView } from "../tools/ActionButton";
import { SelectField } from "../ui/choices";
import { IconButton } from "../ui/IconButton";
import { focusView } from "../view/keys";

interface Props {
  cards: RuleCard[];
  picking: Property | null;
  /** Draws a field's own control. */
  control(field: Field): ComponentChildren;
}

const PICKED = ["entity", "entities", "place"];

export function RuleCards({ cards, picking, control }: Props) {
  if (cards.length === 0) return null;
  const addable = cards.filter((card) => card.can_add);
  const add = (rule: string) => attempt({ type: "rule", rule: rule as Rule, on: true });
  return (
    <div class="rules">
      {cards
        .filter((card) => card.is_on)
        .map(({ rule, label, tooltip, fields }) => (
          <fieldset key={rule} class={`rule of-${rule}`}>
            <legend title={tooltip}>{label}</legend>
            <IconButton
              icon={X}
              label={`Remove rule: ${label}`}
              onClick={() => {
                send({ type: "rule", rule, on: false });
                focusView();
              }}
            />
            <div class="fields">
              {fields.map((field) => (
                <>
                  {field.control.type !== "route" && control(field)}
                  {(field.control.type === "route" || PICKED.includes(field.control.type)) && (
                    <PickButton field={field} isPressed={picking === field.property} />
                  )}
                </>
              ))}
            </div>
          </fieldset>
        ))}
      {addable.length > 0 && (
        <SelectField
          label="Add a rule"
          hidesLabel
          placeholder="Add a rule…"
          value={null}
          choices={addable.map(({ rule, label }) => ({ value: rule, label }))}
          onCommit={add}
        />
      )}
    </div>
  );
}

function PickButton({ field, isPressed }: { field: Field; isPressed: boolean }) {
  const isRoute = field.control.type === "route";
  const name = isRoute ? field.label : `Pick in the view: ${field.label}`;
  return (
    <button
      type="button"
      class={isRoute ? "outlined draws" : "icon small picks"}
      aria-label={name}
      title={name}
      aria-pressed={isPressed}
      disabled={!field.enabled}
      onClick={thenView(() => send({ type: "pick", property: field.property }))}
    >
      {isRoute ? <Spline /> : <MousePointerClick />}
      {isRoute && field.label}
    </button>
  );
}
