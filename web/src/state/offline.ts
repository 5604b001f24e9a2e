/** Keeps the site for use offline, and tells of a newer version. */
import { notify } from "./notices";

/** Milliseconds after which the parts that load on demand are stored too. The first load has the line till then. */
const SETTLED = 10_000;

export async function keepForOffline() {
  // A file on disk needs none, and a sandboxed frame throws at the very name.
  const workers = import.meta.env.MODE === "single" ? undefined : navigator.serviceWorker;
  const registration = await workers?.register("service-worker.js");
  if (!workers || !registration) return;

  const script = document.querySelector<HTMLScriptElement>("script[type=module]")?.src;
  const complete = () => registration.active?.postMessage(script);
  let hasUpdated = false;
  let controller = workers.controller;
  workers.addEventListener("controllerchange", () => {
    hasUpdated = controller !== null;
    controller = workers.controller;
    if (hasUpdated) complete();
  });
  workers.addEventListener("message", ({ data }: MessageEvent<{ isCurrent: boolean }>) => {
    document.documentElement.dataset.offline = "ready";
    // While an update is on its way in, it is the worker that is behind, not the page.
    if (!data.isCurrent && hasUpdated) tellOfUpdate();
  });
  document.addEventListener("visibilitychange", () => {
    // The worker outlives the tab, so a short visit stores as much as a long one.
    if (document.hidden) complete();
    else registration.update().catch(() => {});
  });
  addEventListener("online", complete);
  await workers.ready;
  setTimeout(complete, SETTLED);
}

function tellOfUpdate() {
  notify(
    "warning",
    "A newer Footfall is ready",
    ["This tab goes on working as it is. Your levels stay as they are when you reload."],
    [{ label: "Reload", run: () => location.reload() }],
  );
}
