/** The page's end of a worker that bakes and simulates. */
import type { Facts } from "../../generated/outputs.js";
import type { Pin } from "../compare/pin";
import { compiled } from "../engine";
import { Remote } from "../worker/remote";
import type { Jobs } from "./worker";
import SimulatorWorker from "./worker?worker";

export class RemoteSimulator extends Remote<Jobs> {
  #baked?: { level: string; facts: Facts };
  #pinned?: Pin;

  constructor() {
    super(new SimulatorWorker(), compiled);
  }

  /** Bakes the level, unless it is the one that the worker holds. */
  async bake(level: string) {
    if (this.#baked?.level !== level) {
      this.#baked = undefined;
      this.#baked = { level, facts: await this.call("bake", level) };
    }
    return this.#baked.facts;
  }

  /** The same for the pinned run. */
  async pin(pin?: Pin) {
    if (this.#pinned === pin) return;
    this.#pinned = undefined;
    await this.call("pin", pin?.level, JSON.stringify(pin?.settings ?? {}));
    this.#pinned = pin;
  }
}
