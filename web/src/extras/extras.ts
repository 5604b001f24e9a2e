/** The page's end of a worker that imports, exports and runs the lab's tools. Its module is fetched only when one is made. */
import moduleUrl from "../../generated/footfall_extras_bg.wasm?url";
import { Remote } from "../worker/remote";
import type { Jobs } from "./worker";
import ExtrasWorker from "./worker?worker";

export class Extras extends Remote<Jobs> {
  constructor() {
    super(new ExtrasWorker(), moduleUrl);
  }
}
