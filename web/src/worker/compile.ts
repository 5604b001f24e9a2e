/** Fetches and compiles a WebAssembly module. */
export async function compile(url: string) {
  const response = await fetch(url);
  if (!response.ok) throw new TypeError(`a part of Footfall did not download (${response.status})`);
  // Streaming needs the right content type, which not every host sends.
  return response.headers.get("content-type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}
