import { useSignal } from "@preact/signals";
import type { Choices, LayerRole } from "../../generated/inputs.js";
import type { Found, Survey } from "../../generated/outputs.js";
import { grouped } from "../panel/format";
import { setup } from "../state/editor";
import { SelectField } from "../ui/choices";
import { revise } from "./session";

const ROLES: Record<Exclude<LayerRole, "left_out">, string> = {
  solid: "Solid",
  floor: "Floor",
  see_through: "See-through",
  sight_only: "Stops only sight",
  door: "Door",
  deadly: "Deadly",
  breakable: "Breakable",
  water: "Water",
  ladder: "Ladder",
  zone: "Zone",
};
const MESH_ROLES = ["solid", "see_through", "sight_only"];
/** A longer list is cut to this, and can be searched. */
const MOST_SHOWN = 40;

interface Props {
  title: string;
  rows: Found[];
  choice: "layers" | "types" | "legend";
  choices: Choices;
  isFlat: boolean;
}

function options({ choice, isFlat }: Props, own: string) {
  const isOffered = (role: string) =>
    role === own || isFlat || (choice === "layers" && MESH_ROLES.includes(role));
  const roles = Object.entries(ROLES).filter(([role]) => isOffered(role));
  const types = setup.value.types.filter((type) => type.built_in).map(({ name, label }) => [name, label]);
  const things = choice === "layers" ? [] : [["start", "Start"], ...types];
  const all = choice === "types" ? [...things, ...roles] : [...roles, ...things];
  return [...all, ["left_out", "Left out"]].map(([value = "", label = ""]) => ({ value, label }));
}

const shownName = (name: string) => (name === " " ? "Space" : name || "Unnamed");

/** What each layer, class or symbol becomes. */
export function Rows(props: Props) {
  const { title, rows, choice, choices } = props;
  const query = useSignal("");
  if (rows.length === 0) return null;
  const wanted = rows.length > MOST_SHOWN ? query.value.toLowerCase() : "";
  const matching = rows.filter(({ name }) => name.toLowerCase().includes(wanted));
  return (
    <fieldset class={`import-rows of-${choice}`}>
      <legend>{title}</legend>
      {rows.length > MOST_SHOWN && (
        <input
          type="search"
          aria-label={`Find among ${title.toLowerCase()}`}
          placeholder={`Find among ${grouped(rows.length)}`}
          value={query}
          onInput={({ currentTarget }) => {
            query.value = currentTarget.value;
          }}
        />
      )}
      {matching.slice(0, MOST_SHOWN).map(({ name, count, meaning }) => (
        <div key={name} class={meaning === "left_out" ? "import-row quiet" : "import-row"}>
          <span class="clipped" title={name} aria-hidden="true">
            {shownName(name)}
          </span>
          <span class="count">{grouped(count)}</span>
          <SelectField
            label={shownName(name)}
            hidesLabel
            value={meaning}
            choices={options(props, meaning)}
            onCommit={(chosen) => revise({ [choice]: { ...choices[choice], [name]: chosen } })}
          />
        </div>
      ))}
      {matching.length > MOST_SHOWN && <p class="quiet">and {matching.length - MOST_SHOWN} more</p>}
    </fieldset>
  );
}

export function LeftOut({ survey }: { survey: Survey }) {
  const rows = [...survey.layers, ...survey.classes].filter(({ meaning }) => meaning === "left_out");
  const all = [...survey.left_out, ...rows.map(({ name, count }) => ({ what: shownName(name), count }))];
  if (all.length === 0) return null;
  const named = all.slice(0, MOST_SHOWN).map(({ what, count }) => `${what} (${grouped(count)})`);
  if (all.length > MOST_SHOWN) named.push(`and ${all.length - MOST_SHOWN} more`);
  return (
    <div class="import-notes">
      <h3>Left out</h3>
      <p>{named.join(", ")}</p>
    </div>
  );
}
