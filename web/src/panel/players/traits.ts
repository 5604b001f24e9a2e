import { setup } from "../../state/editor";

const EXPERIENCE = {
  motive: "experience",
  label: "Experience",
  tooltip: "Keeps more in mind, and for longer",
} as const;

/** What a profile has a range for: the seven motives, then experience. */
export const traits = () => [...setup.value.motives, EXPERIENCE];
