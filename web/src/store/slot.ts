/** Web storage, which is synchronous, and which a browser may refuse at any step. */

type Area = "localStorage" | "sessionStorage";

const PREFIX = "footfall.";

/** One value, as JSON. */
export class Slot<T> {
  constructor(
    readonly area: Area,
    readonly name: string,
  ) {}

  static startingWith<T>(area: Area, start: string) {
    try {
      const keys = Object.keys(window[area]).filter((key) => key.startsWith(PREFIX + start));
      return keys.map((key) => new Slot<T>(area, key.slice(PREFIX.length)));
    } catch {
      return [];
    }
  }

  read(): T | undefined {
    try {
      return JSON.parse(window[this.area].getItem(PREFIX + this.name) ?? "null") ?? undefined;
    } catch {
      return undefined;
    }
  }

  /** `undefined` empties it. False if the browser refused. */
  write(value: T | undefined) {
    try {
      if (value === undefined) window[this.area].removeItem(PREFIX + this.name);
      else window[this.area].setItem(PREFIX + this.name, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }

  take() {
    const value = this.read();
    this.write(undefined);
    return value;
  }
}
