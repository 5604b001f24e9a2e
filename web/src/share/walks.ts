/** Walks that people have sent back, which join the level that they were made on. */
import type { Level, PersonWalk } from "../../generated/inputs.js";
import type { SentWalk } from "../../generated/outputs.js";
import { studio } from "../engine";
import { addWalks, countWalks } from "../people/state";
import { isRefusal } from "../state/editor";
import { level } from "../state/level";
import { openEntry } from "../state/library";
import { dismiss, notify, type Offer } from "../state/notices";
import { stopPlaying } from "../state/play";
import { showTab } from "../state/side";
import { entries } from "../store/shelf";
import { mode } from "./mode";

const ADDED = /^Added \d|^These walks are here/;
const ELSEWHERE = "Some walks are of another level";

export function receiveWalks(walks: SentWalk[]) {
  stopPlaying();
  mode.value = "edit";
  dismiss(({ title }) => title === ELSEWHERE || ADDED.test(title));
  const [version, name] = [studio.fingerprint(), studio.levelName()];
  const belongs = (walk: SentWalk) => walk.level === version || walk.title === name;
  add(walks.filter(belongs));
  holdBack(walks.filter((walk) => !belongs(walk)));
}

function add(walks: SentWalk[]) {
  if (walks.length === 0) return;
  const version = studio.fingerprint();
  const { entities = [] }: Level = JSON.parse(level.value.text);
  const asPerson = ({ walker, level, outcome, points, visits }: SentWalk): PersonWalk => ({
    name: `${walker || "Someone"}${level === version ? "" : " (other version)"}`,
    outcome,
    seconds: points.map(([seconds]) => seconds),
    positions: points.map(([, at]) => at),
    // Another version numbers its entities differently, so those visits are worked out from the path.
    visits:
      level === version
        ? visits.map(([seconds, place]) => ({ seconds, entity: entities[place]?.id ?? "" }))
        : null,
  });
  try {
    const { added } = addWalks(walks.map(asPerson));
    showTab("playtest");
    const older = walks.filter((walk) => walk.level !== version).length;
    const lines = ["They show under People, beside the simulated players."];
    if (older > 0) {
      lines.push(
        `Made on another version of the level: ${countWalks(older)}. Such a walk may pass through walls that were not there.`,
      );
    }
    notify("warning", added > 0 ? `Added ${countWalks(added)}` : "These walks are here already", lines);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    notify("error", "Could not add the walks", [error.message]);
  }
}

function holdBack(walks: SentWalk[]) {
  const title = walks[0]?.title;
  if (title === undefined) return;
  const entry = entries.value.find(({ name, deleted }) => name === title && !deleted);
  const addAnyway = () => {
    dismiss((notice) => notice.title === ELSEWHERE);
    add(walks);
  };
  const offers: Offer[] = [{ label: "Add them here anyway", run: addAnyway }];
  if (entry) {
    const run = async () => (await openEntry(entry)) && receiveWalks(walks);
    offers.unshift({ label: "Go to that level", run });
  }
  const where = title ? `“${title}”` : "a level with no name";
  notify(
    "warning",
    ELSEWHERE,
    [`Not added: ${countWalks(walks.length)}, beginning with one made on ${where}.`],
    offers,
  );
}
