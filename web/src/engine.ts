/** The WebAssembly module, and the page's own instance of it. Both exist once `startEngine` has resolved. */
import init, { Studio } from "../generated/footfall.js";
import moduleUrl from "../generated/footfall_bg.wasm?url";

/** Compiled once, and sent to every worker. */
export let compiled: WebAssembly.Module;
export let studio: Studio;

export async function startEngine() {
  const response = await fetch(moduleUrl);
  if (!response.ok) throw new Error(`its engine did not download (${response.status})`);
  // Streaming needs the right content type, which not every host sends.
  compiled = await (response.headers.get("content-type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer()));
  await init({ module_or_path: compiled });
  studio = new Studio();
}
