import { signal } from "@preact/signals";
import { ChevronDown } from "lucide-preact";
import { Companions } from "../../people/Companions";
import { Body } from "./Body";
import { Profiles } from "./Profiles";
import { Types } from "./Types";

const PARTS = [
  { title: "Motives", Content: Profiles },
  { title: "Body and view", Content: Body },
  { title: "Entity types", Content: Types },
  { title: "Walks and PathOS files", Content: Companions },
];

/** Outside the component, so that it outlasts a visit to another tab. */
const unfolded = signal<string | undefined>(PARTS[0]?.title);

export function Players() {
  return (
    <div class="players">
      {PARTS.map(({ title, Content }) => {
        const isOpen = unfolded.value === title;
        const toggle = () => {
          unfolded.value = isOpen ? undefined : title;
        };
        return (
          <section key={title}>
            <h2>
              <button type="button" aria-expanded={isOpen} onClick={toggle}>
                {title} <ChevronDown />
              </button>
            </h2>
            {isOpen && <Content />}
          </section>
        );
      })}
    </div>
  );
}
