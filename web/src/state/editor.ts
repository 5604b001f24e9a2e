/** The one door to the editor, and what it shows. The signals hold values once a level has been opened. */
import { batch, computed, type Signal, signal } from "@preact/signals";
import type { Command } from "../../generated/inputs.js";
import type { Listing, Panel, Property, Reply, Setup } from "../../generated/outputs.js";
import { studio } from "../engine";
import { redraw } from "../view/painter";
import { readLevel } from "./level";
import { dismiss, notify } from "./notices";
import { honour } from "./requests";
import { forgetRun, startRun } from "./run";

export { registerActions, type ShellAction } from "./actions";
export { levelText } from "./level";

const REFUSED = "That change was not made";

/** Follows every command, also during a drag. */
export const panel = signal() as Signal<unknown> as Signal<Panel>;
/** Follows every change to the level, except a drag in the view. */
export const setup = signal() as Signal<unknown> as Signal<Setup>;
/** The action for the flat view that suits the level. */
export const flatView = computed(() => (setup.value.player.view === "side" ? "side_view" : "top_view"));
/** The inspector's field that should take the focus. Whoever gives it the focus clears this. */
export const wantedField = signal<Property>();

let panelText = "";
let setupRevision = -1;
let savedRevision = -1;

/** Carries out a command. If the editor refuses it, a notice says why and there is no reply. */
export function send(command: Command): Reply | undefined {
  try {
    return attempt(command);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    notify("error", REFUSED, [error.message]);
    return undefined;
  }
}

/** As `send`, but throws a refusal, for a field that shows it in place. */
export function attempt(command: Command): Reply {
  let reply: Reply;
  try {
    reply = studio.apply(JSON.stringify(command));
  } catch (error) {
    if (isRefusal(error)) refresh(command);
    throw error;
  }
  refresh(command);
  if (reply.request) honour(reply.request);
  return reply;
}

/** Bad input is a plain `Error`. A panic or a trap has another name. */
export function isRefusal(error: unknown): error is Error {
  return error instanceof Error && error.name === "Error";
}

/** The first `limit` things that match. A component that calls this follows the level and the selection. */
export function listThings(query: string, limit: number): Listing {
  void panel.value;
  return studio.list(query, limit);
}

/** Edits a level file's text from now on, framed and running. If it is not valid, throws and changes nothing. */
export function openLevel(text: string, stem = "level") {
  studio.openLevel(text, Math.random());
  [setupRevision, savedRevision] = [-1, 0];
  batch(() => {
    forgetRun();
    readLevel(stem);
    refresh();
    void startRun();
  });
}

function refresh(command?: Command) {
  redraw();
  const text = studio.panel();
  if (command && text === panelText) return;
  panelText = text;
  const now: Panel = JSON.parse(text);
  batch(() => {
    panel.value = now;
    if (now.revision !== setupRevision && (!now.pending || command?.type === "configure")) {
      setupRevision = now.revision;
      setup.value = studio.setup();
    }
    if (now.revision !== savedRevision && !now.pending) {
      savedRevision = now.revision;
      dismiss(({ title }) => title === REFUSED);
      readLevel();
    }
  });
}
