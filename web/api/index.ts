/** The npm package: runs a level in Node or in a page. */
import init, { run as simulate } from "../generated/footfall.js";
import type { Level, RunOptions } from "../generated/inputs.js";
import type { Summary } from "../generated/outputs.js";

export type { Block, Entity, Level, Player, RunOptions } from "../generated/inputs.js";
export type { Summary } from "../generated/outputs.js";

const OPTIONS = ["agents", "seed", "time", "profile"] satisfies (keyof RunOptions)[];

let ready: Promise<unknown> | undefined;

/**
 * Simulates players on a level, on the calling thread, and gives what `footfall run --json` prints.
 * Rejects with an `Error` that names the place and the cause if the level or the options are bad.
 */
export async function run(level: Level, options: RunOptions = {}): Promise<Summary> {
  const levelJson = toJson(level, "the level");
  const optionsJson = toJson(options, "the options");
  const unknown = Object.keys(options).find((key) => !(OPTIONS as string[]).includes(key));
  if (unknown) throw new Error(`${unknown}: no option has this name. There are: ${OPTIONS.join(", ")}`);

  ready ??= load().catch((error) => {
    ready = undefined;
    throw error;
  });
  await ready;
  return simulate(levelJson, optionsJson);
}

async function load() {
  const url = new URL("../generated/footfall_bg.wasm", import.meta.url);
  // Asked for at run time, so that a bundler for the browser does not look for it.
  const files = url.protocol === "file:" ? globalThis.process?.getBuiltinModule("node:fs") : undefined;
  await init({ module_or_path: files ? files.readFileSync(url) : url });
}

/** JSON would turn NaN and Infinity into null, which reads as "use the default". */
function toJson(root: unknown, what: string): string {
  if (typeof root !== "object" || root === null || Array.isArray(root)) {
    throw new Error(
      `${what} must be an object, not ${Array.isArray(root) ? "a list" : root === null ? "null" : typeof root}`,
    );
  }
  const places = new Map<unknown, string>();
  return JSON.stringify(root, function (key, value) {
    const place = () => {
      const parent = places.get(this);
      return Array.isArray(this) ? `${parent}[${key}]` : parent ? `${parent}.${key}` : key;
    };
    if (typeof value === "number" && !Number.isFinite(value)) {
      throw new Error(`${place()}: ${value} is not a finite number`);
    }
    if (typeof value === "bigint") return Number(value);
    if (typeof value !== "object") return value;
    // A mesh's coordinates often come as a typed array.
    const plain = ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
    places.set(plain, place());
    return plain;
  });
}
