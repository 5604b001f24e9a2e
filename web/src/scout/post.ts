/** A worker that holds one level, and takes jobs in turn. */
import { Extras } from "../extras/extras";
import type { scoutJobs } from "./jobs";

type Jobs = typeof scoutJobs;

export class Post {
  readonly #worker = new Extras();
  readonly #opened: Promise<unknown>;
  #last: Promise<unknown>;
  isClosed = false;

  /** Without a level it can only read routes. */
  constructor(readonly level?: string) {
    this.#opened = level === undefined ? Promise.resolve() : this.#worker.call("openPost", level);
    this.#last = this.#opened.catch(() => {});
  }

  call<Job extends keyof Jobs>(job: Job, ...args: Parameters<Jobs[Job]>) {
    const result = this.#last.then(() => this.#opened).then(() => this.#worker.call(job, ...(args as never)));
    this.#last = result.catch(() => {});
    return result as Promise<ReturnType<Jobs[Job]>>;
  }

  /** Other jobs get their turn between its slices. */
  async work(step: Parameters<Jobs["postSlice"]>[0], onProgress: (share: number) => void) {
    for (let share = 0; share < 1; ) {
      share = await this.call("postSlice", step);
      onProgress(share);
    }
  }

  close() {
    this.isClosed = true;
    this.#worker.stop("it was cancelled");
  }
}
