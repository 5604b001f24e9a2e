/** A solver's settings and its work in progress. They outlast its panel. */
import { signal } from "@preact/signals";
import type { SearchMethod, SearchPlan } from "../../generated/inputs.js";
import { describe } from "../state/notices";

export interface SolveJob {
  plan: SearchPlan;
  /** How many searches to run. */
  paths: number;
  signal: AbortSignal;
  /** `share` is from 0 to 1, or left out if unknown. */
  report(words: string, share?: number): void;
}

interface Defaults {
  method: SearchMethod;
  paths: number;
  /** The steps that one search may try. */
  budgets: Record<SearchMethod, number>;
}

export class Solver<Result> {
  readonly method;
  readonly paths;
  readonly budgets;
  readonly seed = signal(1);
  /** Only while it works. */
  readonly progress = signal<{ words: string; share?: number }>();
  readonly result = signal<Result>();
  readonly error = signal<string>();
  readonly #work: (job: SolveJob) => Promise<Result>;
  #running?: AbortController;

  /** `work` rejects when its signal aborts, as `shareOut` does. */
  constructor({ method, paths, budgets }: Defaults, work: (job: SolveJob) => Promise<Result>) {
    this.method = signal(method);
    this.paths = signal(paths);
    this.budgets = signal(budgets);
    this.#work = work;
  }

  /** Replaces any work in progress. The last result stays until there is a new one. */
  async start() {
    this.cancel();
    this.#running = new AbortController();
    const { signal } = this.#running;
    const method = this.method.peek();
    const report: SolveJob["report"] = (words, share) => {
      if (!signal.aborted) this.progress.value = { words, share };
    };
    this.error.value = undefined;
    report("Starting…");
    try {
      const plan = { method, seed: this.seed.peek(), budget: this.budgets.peek()[method] };
      const paths = method === "astar" ? 1 : this.paths.peek();
      const result = await this.#work({ plan, paths, signal, report });
      if (!signal.aborted) this.result.value = result;
    } catch (error) {
      if (signal.aborted) return;
      this.result.value = undefined;
      this.error.value = describe(error);
    } finally {
      if (!signal.aborted) this.cancel();
    }
  }

  cancel() {
    this.#running?.abort();
    this.progress.value = undefined;
  }
}
