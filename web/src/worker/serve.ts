/** A worker's end: its own instance of a module, doing one job at a time. */
import { compile } from "./compile";

export type JobList<Jobs> = Record<keyof Jobs, (...args: never[]) => unknown>;

export type Request = { module: WebAssembly.Module | string } | { job: string; args: unknown[] };

/** After a fatal error the worker's memory cannot be trusted. */
export type Reply = { lock: string } | { result: unknown } | { error: string; fatal: boolean };

type Init = (source: { module_or_path: WebAssembly.Module }) => Promise<unknown>;

const reply = (message: Reply) => postMessage(message);

export function serve(init: Init, jobs: Record<string, (...args: never[]) => unknown>) {
  let ready: Promise<unknown> | undefined;
  const start = async (module: WebAssembly.Module | string) =>
    init({ module_or_path: typeof module === "string" ? await compile(module) : module });

  addEventListener("message", async ({ data }: MessageEvent<Request>) => {
    if ("module" in data) {
      ready = start(data.module);
      // The first job reports it.
      ready.catch(() => {});
      return;
    }
    try {
      await ready;
      reply({ result: await jobs[data.job]?.(...(data.args as never[])) });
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
}
