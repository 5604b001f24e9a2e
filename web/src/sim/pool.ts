/** Shares a run's players among workers, a chunk at a time. */
import type { Facts, Settings } from "../../generated/outputs.js";
import type { Pin } from "../compare/pin";
import { studio } from "../engine";
import { nextChunkSize, workerCount } from "../worker/portions";
import { RemoteSimulator } from "./simulator";

/** A filter may skip many players at no cost and then want the next few, so their speed says little. */
const MOST_AGAIN = 64;

export interface Batch {
  level: string;
  settings: Settings;
  /** Each player also walks this, for a comparison. */
  pin?: Pin;
  signal: AbortSignal;
  /** Runs only these players, who have run before, and gives chunks for `Studio.addRecount`. */
  again?: { start: number; end: number }[];
  /** Called once, before any chunk. */
  onBaked?(facts: Facts): void;
  onChunk(chunk: Uint8Array, players: number): void;
}

const remotes: RemoteSimulator[] = [];

/** Rejects on the first error, and as soon as the signal aborts. Abort one batch before starting the next. */
export async function simulate(batch: Batch) {
  const { level, settings } = batch;
  const ended = new AbortController();
  const isOver = () => batch.signal.aborted || ended.signal.aborted;
  const left = batch.again?.map((range) => ({ ...range })) ?? [{ start: 0, end: settings.agents }];
  let underWay = 0;
  let isBaked = false;

  async function work(slot: number, finish: () => void) {
    await remotes[slot]?.idle();
    if (isOver()) return;
    const remote = remotes[slot]?.isAlive ? remotes[slot] : new RemoteSimulator();
    remotes[slot] = remote;
    const facts = await remote.bake(level);
    if (!batch.again && !isOver()) await remote.pin(batch.pin);
    if (isOver()) return;
    if (!isBaked) batch.onBaked?.(facts);
    isBaked = true;

    let size = 1;
    for (let range = left[0]; range; range = left[0]) {
      const [first, count] = [range.start, Math.min(size, range.end - range.start)];
      range.start += count;
      if (range.start === range.end) left.shift();
      underWay++;
      const order = [JSON.stringify(settings), studio.crowdOrder()] as const;
      const { chunk, milliseconds } = await remote.call("walk", ...order, first, count, !!batch.again);
      if (isOver()) return;
      batch.onChunk(chunk, count);
      underWay--;
      size = nextChunkSize(count, milliseconds);
      if (batch.again) size = Math.min(size, MOST_AGAIN);
    }
    if (underWay === 0) finish();
  }

  await new Promise<void>((finish, reject) => {
    const fail = (error: unknown) => {
      if (ended.signal.aborted) return;
      ended.abort();
      for (const remote of remotes) remote.abandon();
      reject(error);
    };
    batch.signal.addEventListener("abort", () => fail(batch.signal.reason), { signal: ended.signal });
    for (let slot = 0; slot < Math.min(workerCount(), settings.agents); slot++)
      work(slot, finish).catch(fail);
  });
}
