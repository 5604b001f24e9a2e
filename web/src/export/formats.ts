/** Everything that can be exported, and what it is for. */
import type { PlayersFormat, WholeFormat } from "./jobs";

export interface Format {
  label: string;
  about: string;
  /** What follows the level's name in the file's. For the level itself, its extension chooses the format. */
  ending: string;
  whole?: WholeFormat;
  players?: PlayersFormat;
  needs?: "results" | "people";
}

export const GLB: Format = {
  label: "GLB",
  ending: ".glb",
  about: "For Godot, Unity, Unreal and Blender. It comes back with its markup.",
};
export const TILED: Format = {
  label: "Tiled map",
  ending: ".tmx",
  about: "One storey as tiles, for a 2D engine.",
};
export const PLAN: Format = {
  label: "Plan",
  ending: "-plan.svg",
  whole: "plan",
  about: "An SVG of each storey, with names and a scale.",
};

export const LEVEL_FORMATS: Format[] = [
  GLB,
  { label: "OBJ", ending: ".obj", about: "Bare geometry, for any 3D tool." },
  { label: "Quake map", ending: ".map", about: "Brushes and entities, for TrenchBroom." },
  TILED,
  PLAN,
];

export const PATHOS_FORMATS: Format[] = [
  { label: "Weights", ending: "-weights.csv", about: "What draws each motive, by entity type." },
  { label: "Profiles", ending: ".profiles", about: "Each kind of player, as ranges of motives." },
  {
    label: "Logs",
    ending: "-logs.zip",
    players: "logs",
    needs: "results",
    about: "A zip with a log for each player.",
  },
];

export const RESULT_FORMATS: Format[] = [
  {
    label: "Report",
    ending: "-report.html",
    whole: "report",
    needs: "results",
    about: "One page to send or print: outcomes, findings, plan and entities.",
  },
  {
    label: "Heatmap",
    ending: "-heatmap.png",
    whole: "heatmap",
    needs: "results",
    about: "A PNG from above, of the heat that is shown.",
  },
  {
    label: "Traces",
    ending: "-traces.csv",
    players: "traces",
    needs: "results",
    about: "A CSV of every position, ten a second.",
  },
  {
    label: "Player table",
    ending: "-players.csv",
    players: "players",
    needs: "results",
    about: "A CSV of each player's motives, outcome, time and distance.",
  },
  {
    label: "Entity table",
    ending: "-entities.csv",
    whole: "entities",
    needs: "results",
    about: "A CSV of who saw and visited what, with intervals.",
  },
  {
    label: "Findings table",
    ending: "-findings.csv",
    whole: "findings",
    needs: "results",
    about: "A CSV of what is wrong, and where.",
  },
  {
    label: "People's walks",
    ending: "-people.csv",
    whole: "people",
    needs: "people",
    about: "A CSV of the recorded walks that are shown.",
  },
];
