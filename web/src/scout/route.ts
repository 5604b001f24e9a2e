/** The route that the level at hand is retested by. It is stored beside the level, so it outlasts edits and reloads. */
import { signal } from "@preact/signals";
import type { readRoute } from "../../generated/footfall_extras.js";
import { followSession, keep, session } from "../state/autosave";
import { fileStem, saveBlob } from "../state/download";
import { level } from "../state/level";
import { describe, notify } from "../state/notices";
import { routeStore } from "../store/beside";
import { Post } from "./post";

export const route = signal<ReturnType<typeof readRoute>>();
export const showsRoute = signal(false);

async function read(file: Blob) {
  const post = new Post();
  try {
    return await post.call("readRoute", new Uint8Array(await file.arrayBuffer()));
  } finally {
    post.close();
  }
}

function store() {
  const [{ id }, text] = [session.peek(), route.peek()?.text];
  if (!id || !text) return;
  routeStore
    .write(id, text)
    .catch((error) =>
      notify("warning", "The route is not stored", [
        "Download it to keep it past a reload.",
        describe(error),
      ]),
    );
}

/** A sample joins the stored levels, so that its route has somewhere to stay. */
export function adopt(next: ReturnType<typeof readRoute>) {
  route.value = next;
  if (session.peek().id) store();
  else keep();
}

export async function loadRoute(file: File) {
  try {
    if (file.size > 200e6) throw new Error("it is past the limit of 200 MB");
    adopt(await read(file));
    showsRoute.value = true;
  } catch (error) {
    notify("error", "Could not load the route", [`${file.name}: ${describe(error)}`]);
  }
}

export function downloadRoute() {
  const text = route.peek()?.text ?? "";
  saveBlob(new Blob([text], { type: "application/json" }), `${fileStem(level.peek().name)}.scout.json`);
}

async function restore() {
  const { id, writer } = session.peek();
  route.value = undefined;
  // If storage is blocked, the levels' own warning says so.
  const text = id && (await routeStore.read(id).catch(() => undefined));
  if (!text) return;
  try {
    const stored = await read(new Blob([text]));
    if (session.peek().writer === writer) route.value ??= stored;
  } catch (error) {
    notify("warning", "This level's stored route could not be read", [describe(error)]);
  }
}

followSession(restore, store);
