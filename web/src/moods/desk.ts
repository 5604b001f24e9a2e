/** The worker that reads, edits and plays rules, one job after another. */
import { Extras } from "../extras/extras";

let worker: Extras | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** `work` begins when all that was asked before it has ended. */
export function atDesk<Result>(work: (worker: Extras) => Promise<Result>) {
  const result = queue.then(() => {
    if (!worker?.isAlive) worker = new Extras();
    return work(worker);
  });
  queue = result.catch(() => {});
  return result;
}

/** Frees its memory, once it has nothing left to do. */
export function leaveDesk() {
  queue = queue.then(() => worker?.stop("its panel was closed"));
}
