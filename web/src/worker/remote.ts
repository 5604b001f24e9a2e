/** The page's end of one worker. */
import type { JobList, Reply, Request } from "./serve";

/** Milliseconds that an abandoned job may go on for. Waiting keeps the worker's baked level and caches. */
const PATIENCE = 400;

/** The worker is well, but the level or the file that it was given will not do. */
export class Refusal extends Error {}

export class Remote<Jobs extends JobList<Jobs>> {
  readonly #worker: Worker;
  #job?: PromiseCallbacks;
  #settled: Promise<unknown> = Promise.resolve();
  #death?: Error;

  /** `module` is compiled already, or the address to fetch it from. */
  constructor(worker: Worker, module: WebAssembly.Module | string) {
    this.#worker = worker;
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#receive(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.stop(event.message || "its script did not load");
    };
    this.#worker.onmessageerror = () => this.stop("its message could not be read");
    this.#worker.postMessage({ module } satisfies Request);
  }

  get isAlive() {
    return !this.#death;
  }

  /** Resolves once the job at hand has ended, in whatever way. */
  idle() {
    return this.#settled;
  }

  /** The worker must be idle. */
  call<Job extends keyof Jobs & string>(job: Job, ...args: Parameters<Jobs[Job]>) {
    const result = new Promise((resolve, reject) => {
      if (this.#death) return reject(this.#death);
      this.#job = { resolve, reject };
      this.#worker.postMessage({ job, args } satisfies Request);
    });
    this.#settled = result.catch(() => {});
    return result as Promise<Awaited<ReturnType<Jobs[Job]>>>;
  }

  /** Nobody wants the job at hand any more. If it drags on, the worker is stopped. */
  abandon() {
    const job = this.#job;
    if (job) setTimeout(() => this.#job === job && this.stop("it was cancelled"), PATIENCE);
  }

  stop(reason: string) {
    this.#death ??= new Error(`A worker stopped: ${reason}. Your level is unharmed; try again.`);
    this.#worker.terminate();
    this.#job?.reject(this.#death);
    this.#job = undefined;
  }

  #receive(reply: Reply) {
    if ("lock" in reply) {
      void navigator.locks.request(reply.lock, () =>
        this.stop("the browser ended it, perhaps for lack of memory"),
      );
    } else if ("error" in reply && reply.fatal) {
      this.stop(reply.error);
    } else {
      if ("error" in reply) this.#job?.reject(new Refusal(reply.error));
      else this.#job?.resolve(reply.result);
      this.#job = undefined;
    }
  }
}

interface PromiseCallbacks {
  resolve(result: unknown): void;
  reject(error: Error): void;
}
