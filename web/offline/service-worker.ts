/**
 * Keeps the site for use offline. Every file but the page has its content's hash in its name, so a page only
 * ever meets the files of its own version.
 */

/** The build writes this in. `page` is the page's own text, and `later` is what the first load leaves out. */
declare const SITE: { version: string; page: string; first: string[]; later: string[] };

const worker = self as unknown as ServiceWorkerGlobalScope;
const HOME = worker.registration.scope;
/** Other sites may share the origin, and so its caches. */
const FAMILY = `footfall ${HOME} `;
const OWN = FAMILY + SITE.version;
/** Milliseconds to wait for the newest page on a poor connection. */
const PATIENCE = 3000;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.waitUntil(complete(event.source, event.data)));
worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const path = url.startsWith(HOME) ? url.slice(HOME.length).replace(/[?#].*/, "") : undefined;
  if (method !== "GET" || path === undefined) return;
  if (mode !== "navigate") event.respondWith(file(event.request, path));
  else if (path === "" || path === "index.html") event.respondWith(page(event.request));
});

/** A version takes over only once all that it needs to start is stored. Until then the old one stays whole. */
async function install() {
  // Someone who could import files offline before an update still can after it.
  await store(worker.registration.active ? [...SITE.first, ...SITE.later] : SITE.first);
  await worker.skipWaiting();
}

async function store(paths: string[]) {
  const cache = await caches.open(OWN);
  const storeOne = async (path: string) => {
    if (await cache.match(path)) return;
    // The page has just fetched most of these. But the browser's cache may also hold an old "not found".
    let response = (await caches.match(path)) ?? (await fetch(path, { cache: "force-cache" }));
    if (!isGenuine(response)) response = await fetch(path, { cache: "reload" });
    if (!isGenuine(response)) throw new Error(`${path} did not download (${response.status})`);
    await cache.put(path, response);
  };
  await Promise.all(paths.map(storeOne));
}

/** Some hosts answer for a missing file with a page of their own. */
function isGenuine(response: Response) {
  return response.status === 200 && !response.headers.get("content-type")?.includes("text/html");
}

/** A page that has settled names its script. Older versions go once no tab can need them. */
async function complete(tab: ExtendableMessageEvent["source"], script: string) {
  await store(SITE.later);
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  const isAlone = tabs.filter(({ url }) => url.startsWith(HOME)).length === 1;
  const isCurrent = SITE.first.some((path) => HOME + path === script);
  const { installing, waiting } = worker.registration;
  if (isAlone && isCurrent && !installing && !waiting) {
    const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== OWN);
    await Promise.all(older.map((name) => caches.delete(name)));
  }
  tab?.postMessage({ isCurrent });
}

async function file(request: Request, path: string) {
  const stored = await caches.match(request.url, { ignoreVary: true }).catch(() => undefined);
  if (stored) return stored;
  const response = await fetch(request);
  if (SITE.later.includes(path) && isGenuine(response)) {
    const copy = response.clone();
    caches
      .open(OWN)
      .then((cache) => cache.put(path, copy))
      .catch(() => {});
  }
  return response;
}

/** The newest page if the host answers, and otherwise this version's. */
async function page(request: Request) {
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE));
  const fresh = await Promise.race([fetch(request, { cache: "no-cache" }).catch(() => undefined), late]);
  if (fresh && fresh.status < 500) return fresh;
  return new Response(SITE.page, { headers: { "content-type": "text/html; charset=utf-8" } });
}
