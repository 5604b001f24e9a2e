/** The page's end of a worker that imports and exports. Its module is fetched only when one is made. */
import moduleUrl from "../../generated/footfall_files_bg.wasm?url";
import { Remote } from "../worker/remote";
import type { Jobs } from "./worker";
import ConverterWorker from "./worker?worker";

export class RemoteConverter extends Remote<Jobs> {
  constructor() {
    super(new ConverterWorker(), moduleUrl);
  }
}
