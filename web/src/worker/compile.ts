/** Fetches and compiles a WebAssembly module. */
export async function compile(url: string) {
  const response = await fetch(url);
  if (!response.ok) throw new TypeError(`a part of Footfall did not download (${response.status})`);
  const type = response.headers.get("content-type");
  // Streaming needs the right content type, which not every host sends.
  if (type === "application/wasm") return WebAssembly.compileStreaming(response);
  // The single HTML file holds its modules packed.
  const body =
    type === "application/gzip" ? response.body?.pipeThrough(new DecompressionStream("gzip")) : response.body;
  return WebAssembly.compile(await new Response(body).arrayBuffer());
}
