/** What the browser keeps of a level, and which earlier versions are worth keeping. */

/** Of the records here. The level file inside them has a number of its own. */
export const FORMAT = 1;

/** Names one state of a level. */
export interface Revision {
  /** Random, and new each time that a tab opens a level. */
  writer: string;
  /** Counts that writer's edits. */
  serial: number;
}

export interface Version extends Revision {
  /** Milliseconds since 1970. */
  time: number;
  /** Characters of text. */
  size: number;
}

export interface Entry {
  format: number;
  id: string;
  name: string;
  /** The file's name without its endings, if it came from a file. */
  stem: string;
  /** Newest first. Each one's text is stored apart, so that listing reads none. */
  versions: [Version, ...Version[]];
  /** It holds the edits of a tab that was behind another. */
  forked?: boolean;
  /** When it was deleted. */
  deleted?: number;
}

/** A state that is still to be stored. */
export interface Draft extends Revision {
  format: number;
  id: string;
  name: string;
  stem: string;
  /** What its writer opened. Absent for a new level. */
  base?: Revision;
  time: number;
  text: string;
}

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
export const DELETED_DAYS = 30;
const MOST_VERSIONS = 40;
const MOST_CHARACTERS = 30e6;
/** However large they are: the newest, and the one before it. */
const FEWEST_VERSIONS = 2;
/** In the units of `worth`, where 1 is just worth keeping. */
const WORTH_OF_AN_ENDING = 4;

export const keyOf = ({ writer, serial }: Revision) => `${writer}-${serial}`;

/** `crypto.randomUUID` is missing on plain HTTP. */
export const randomId = () => crypto.getRandomValues(new BigUint64Array(1)).join();

export const isExpired = ({ deleted }: Entry) => !!deleted && Date.now() - deleted > DELETED_DAYS * DAY;

export function versionOf({ writer, serial, time, text }: Draft): Version {
  return { writer, serial, time, size: text.length };
}

/** Drops versions until those left lie further apart the older they are, and are within the limits. */
export function thinned([newest, ...earlier]: Entry["versions"]): Entry["versions"] {
  const worth = (version: Version, place: number) => {
    const [newer = newest, older] = [earlier[place - 1], earlier[place + 1]];
    const age = newest.time - version.time;
    const gap = older ? (newer.time - older.time) / Math.max(MINUTE, age / 3) : Number.MAX_VALUE;
    // Undo does not reach past a reload or a restore, so the state just before one is dear.
    const isEnding = newer.writer !== version.writer && age < DAY;
    return isEnding ? Math.max(gap, WORTH_OF_AN_ENDING) : gap;
  };
  while (earlier.length >= FEWEST_VERSIONS) {
    const size = earlier.reduce((sum, version) => sum + version.size, newest.size);
    const worths = earlier.map(worth);
    const isTooLarge = size > MOST_CHARACTERS;
    const least = Math.min(...worths);
    if (least >= 1 && earlier.length < MOST_VERSIONS && !isTooLarge) break;
    earlier.splice(isTooLarge && least >= 1 ? -1 : worths.lastIndexOf(least), 1);
  }
  return [newest, ...earlier];
}
