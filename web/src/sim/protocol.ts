/** What the page and a worker say to each other. */
import type { Facts, Problem } from "../../generated/outputs.js";

export interface Jobs {
  open(file: File): Promise<{ level: string; warnings: Problem[] }>;
  /** The worker keeps the baked level for `walk`. */
  bake(level: string): Facts;
  /** Where a player can stand, for `Studio.setWalkable`. */
  survey(level: string): Float64Array;
  walk(settings: string, first: number, count: number): { chunk: Uint8Array; milliseconds: number };
}

export type Request = { module: WebAssembly.Module } | { job: keyof Jobs; args: unknown[] };

/** After a fatal error the worker's memory cannot be trusted. */
export type Reply = { lock: string } | { result: unknown } | { error: string; fatal: boolean };
