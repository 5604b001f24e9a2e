/** A worker: its own instance of the module, doing one job at a time. */
import init, { checkFileSize, open, Simulator, Surveyor } from "../../generated/footfall.js";
import type { Jobs, Reply, Request } from "./protocol";

let ready: Promise<unknown> | undefined;
let simulator: Simulator | undefined;
let surveyor: Surveyor | undefined;

const jobs: Jobs = {
  async open(file) {
    checkFileSize(file.size);
    return open(file.name, new Uint8Array(await file.arrayBuffer()));
  },
  bake(level) {
    simulator ??= new Simulator();
    return simulator.bake(level);
  },
  survey(level) {
    surveyor ??= new Surveyor();
    return surveyor.survey(level);
  },
  walk(settings, first, count) {
    if (!simulator) throw new Error("no level is baked");
    const start = performance.now();
    return { chunk: simulator.walk(settings, first, count), milliseconds: performance.now() - start };
  },
};

const reply = (message: Reply) => postMessage(message);

addEventListener("message", async ({ data }: MessageEvent<Request>) => {
  if ("module" in data) {
    ready = init({ module_or_path: data.module });
    return;
  }
  try {
    await ready;
    reply({ result: await Reflect.apply(jobs[data.job], jobs, data.args) });
  } catch (thrown) {
    const error = thrown instanceof Error ? thrown : new TypeError(String(thrown));
    // Bad input is a plain Error. A panic or a trap has another name.
    reply({ error: error.message, fatal: error.name !== "Error" && !(error instanceof DOMException) });
  }
});

// No event tells a page that its worker was killed, but a lock that the worker held comes free.
navigator.locks
  ?.request(`footfall-worker-${Math.random()}`, (lock) => {
    if (lock) reply({ lock: lock.name });
    return new Promise(() => {});
  })
  .catch(() => {});
