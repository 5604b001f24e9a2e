/** After a panic the engine cannot be trusted. The page puts the work somewhere safe and loads afresh. */
import { signal } from "@preact/signals";
import { Studio } from "../../generated/footfall.js";
import { flush, secure } from "../store/shelf";
import { Slot } from "../store/slot";
import { session } from "./autosave";
import { describe, notify } from "./notices";

/** What a page that failed tells the next. */
export interface Restart {
  cause: string;
  /** The untouched starter that was at hand. */
  starter?: string;
  /** It failed again before the user did anything, so the level itself may be the cause. */
  isRepeated: boolean;
}

/** Why the page has stopped, when loading it again would lose work or only fail again. */
export const halted = signal<string>();

const note = new Slot<Restart>("sessionStorage", "restart");
/** The restart that led to this page, until the user does something. */
let previous: Restart | undefined;
let hasFailed = false;

export function isPanic(error: unknown) {
  return error instanceof WebAssembly.RuntimeError || (error instanceof Error && error.name === "Panic");
}

/** Gives the restart that led to this page, if one did. */
export function watchForFaults() {
  previous = note.take();
  watchEngine();
  addEventListener("error", ({ error }) => error && onFault(error));
  addEventListener("unhandledrejection", ({ reason }) => onFault(reason));
  const onUse = () => {
    previous = undefined;
  };
  for (const name of ["pointerdown", "keydown"]) addEventListener(name, onUse, { capture: true });
  return previous;
}

/** Notices a panic where it happens, since a caller may catch it and take it for some other failure. */
function watchEngine() {
  for (const [name, { value: method }] of Object.entries(
    Object.getOwnPropertyDescriptors(Studio.prototype),
  )) {
    if (name === "constructor" || typeof method !== "function") continue;
    Reflect.set(Studio.prototype, name, function (this: Studio, ...args: unknown[]) {
      try {
        return Reflect.apply(method, this, args);
      } catch (error) {
        if (isPanic(error)) onFault(error);
        throw error;
      }
    });
  }
}

export function onFault(error: unknown) {
  // One panic makes every later call fail too.
  if (hasFailed) return;
  if (!isPanic(error)) {
    return notify("error", "Something went wrong. Save your level, then reload the page.", [describe(error)]);
  }
  hasFailed = true;
  void restart(describe(error));
}

async function restart(cause: string) {
  const next = { cause, starter: session.value.starter, isRepeated: previous !== undefined };
  if (secure().length > 0) await flush();
  const isSafe = secure().length === 0;
  if (isSafe && !previous?.isRepeated && note.write(next)) location.reload();
  else halted.value = cause;
}
