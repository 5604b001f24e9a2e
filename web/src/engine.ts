/** The WebAssembly module, and the page's own instance of it. Both exist once `startEngine` has resolved. */
import init, { Studio } from "../generated/footfall.js";
import moduleUrl from "../generated/footfall_bg.wasm?url";
import { compile } from "./worker/compile";

/** Compiled once, and sent to every worker. */
export let compiled: WebAssembly.Module;
export let studio: Studio;

export async function startEngine() {
  compiled = await compile(moduleUrl);
  await init({ module_or_path: compiled });
  studio = new Studio();
}
