/** Shares numbered items of work among workers, a chunk at a time. */
import { nextChunkSize, workerCount } from "../worker/portions";
import { Extras } from "./extras";

export interface SharedWork {
  /** The items are numbered from 0. */
  count: number;
  signal: AbortSignal;
  /** Called once for each worker, before its chunks. */
  prepare?(worker: Extras): Promise<unknown>;
  /** Chunks end in any order. After an abort none gets past its `await` on the worker. */
  work(worker: Extras, first: number, count: number): Promise<unknown>;
}

/** The workers last only as long as the work. Rejects on the first error, and as soon as the signal aborts. */
export async function shareOut({ count, signal, prepare, work }: SharedWork) {
  signal.throwIfAborted();
  const workers = Array.from({ length: Math.min(workerCount(), count) }, () => new Extras());
  const stop = () => {
    for (const worker of workers) worker.stop("it was cancelled");
  };
  let next = 0;

  async function keepBusy(worker: Extras) {
    await prepare?.(worker);
    for (let size = 1; next < count; ) {
      const [first, began] = [next, performance.now()];
      size = Math.min(size, count - first);
      next += size;
      await work(worker, first, size);
      size = nextChunkSize(size, performance.now() - began);
    }
  }

  signal.addEventListener("abort", stop);
  try {
    await Promise.all(workers.map(keepBusy));
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    signal.removeEventListener("abort", stop);
    stop();
  }
}

/** Lends one worker for as long as `work` takes. */
export async function withExtras<Result>(work: (worker: Extras) => Promise<Result>) {
  const worker = new Extras();
  try {
    return await work(worker);
  } finally {
    worker.stop("its work is done");
  }
}
