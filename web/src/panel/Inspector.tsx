import { useComputed } from "@preact/signals";
import { X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Field, Section, Value } from "../../generated/outputs.js";
import { attempt, panel, wantedField } from "../state/editor";
import { Checkbox, ColorField, SelectField } from "../ui/choices";
import { NumberField } from "../ui/NumberField";
import { TextField } from "../ui/TextField";
import { reportRefusal, undoFromField } from "../ui/useEntry";
import { focusView, isTyping } from "../view/keys";
import { RuleCards } from "./RuleCards";

const SECTIONS: Section[] = ["name", "entity", "rules", "position", "size", "shape", "editing"];
const BLOCK_COLOR = "#d6d6d4";

function onKeyDown(event: KeyboardEvent) {
  if (event.key === "Escape" && isTyping(event)) focusView();
  undoFromField(event);
}

export function Inspector() {
  // As text, so that a moving pointer, which changes the rest of the panel, draws nothing here.
  void useComputed(() => JSON.stringify(panel.value.inspector)).value;
  const { inspector } = panel.peek();
  const root = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (!wantedField.value) return;
    const input = root.current?.querySelector<HTMLInputElement>(
      `.is-${wantedField.value} :is(input, textarea)`,
    );
    input?.focus();
    input?.select();
    wantedField.value = undefined;
  }, [wantedField.value]);
  if (!inspector) return null;

  const { title, fields, rules, picking } = inspector;
  return (
    <section ref={root} key={title} class="island inspector" aria-label="Inspector" onKeyDown={onKeyDown}>
      <h2 class="clipped">{title}</h2>
      {SECTIONS.map((section) => {
        if (section === "rules") {
          const control = (field: Field) => <Control key={field.property} field={field} />;
          return <RuleCards key={section} cards={rules} picking={picking} control={control} />;
        }
        const own = fields.filter((field) => field.section === section);
        return (
          own.length > 0 && (
            <div key={section} class={`fields of-${section}`}>
              {own.map((field) => (
                <Control key={field.property} field={field} />
              ))}
            </div>
          )
        );
      })}
    </section>
  );
}

function Control({ field: { property, label, tooltip, control, value, enabled } }: { field: Field }) {
  const onCommit = (value: Value, sliding = false) => void attempt({ type: "set", property, value, sliding });
  const shared = { label, tooltip, disabled: !enabled, class: `is-${property} as-${control.type}`, onCommit };
  const [number, text] = [typeof value === "number" ? value : null, typeof value === "string" ? value : null];
  switch (control.type) {
    case "number":
      return <NumberField {...shared} value={number} unit={control.unit} step={control.step} />;
    case "slider":
      return (
        <NumberField
          {...shared}
          value={number}
          unit={control.unit}
          step={control.step}
          range={[control.min, control.max]}
        />
      );
    case "flag":
      return <Checkbox {...shared} value={typeof value === "boolean" ? value : null} />;
    case "text":
    case "paragraph":
      return (
        <TextField
          {...shared}
          hidesLabel
          value={text ?? ""}
          placeholder={text === null ? "Name them all" : label}
          multiline={control.type === "paragraph"}
        />
      );
    case "color":
      return <ColorField {...shared} value={text} usual={BLOCK_COLOR} />;
    case "one_of":
      return <SelectField {...shared} value={text} choices={control.choices} />;
    case "entity":
      return (
        <SelectField {...shared} value={text} choices={[{ value: "", label: "None" }, ...control.choices]} />
      );
    case "place":
      return <SelectField {...shared} value={text || null} placeholder="A spot" choices={control.choices} />;
    case "route":
      return null;
    case "any_of":
    case "entities": {
      const chosen = Array.isArray(value) ? value : [];
      const labelOf = (name: string) =>
        control.choices.find((choice) => choice.value === name)?.label ?? name;
      return (
        <>
          <SelectField
            {...shared}
            value={null}
            placeholder={value === null ? "Mixed" : control.type === "any_of" ? "Add a type…" : "Add one…"}
            choices={control.choices.filter((choice) => !chosen.includes(choice.value))}
            onCommit={(added) => onCommit([...chosen, added])}
          />
          <div class="chips">
            {chosen.map((name) => (
              <button
                key={name}
                type="button"
                aria-label={`Remove ${labelOf(name)}`}
                disabled={!enabled}
                onClick={() => reportRefusal(() => onCommit(chosen.filter((other) => other !== name)))}
              >
                <span class="clipped">{labelOf(name)}</span> <X />
              </button>
            ))}
          </div>
        </>
      );
    }
  }
}
