/** Fetches the live tree when it is first shown. */
import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import { describe, notify } from "../state/notices";

const loaded = signal<ComponentType>();

async function load() {
  loaded.value = (await import("./LiveTree")).LiveTree;
}

export function WatchedTree() {
  useEffect(
    () => void load().catch((error) => notify("error", "Could not show the tree", [describe(error)])),
    [],
  );
  return loaded.value ? <loaded.value /> : null;
}
