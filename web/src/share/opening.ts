/** Links as they arrive: in the address, pasted, or in files. None of them replaces the user's own work. */
import { batch, computed, effect, signal } from "@preact/signals";
import { isLinkFile, readLinks } from "../../generated/footfall.js";
import type { Received, SentLevel } from "../../generated/outputs.js";
import type { Picked } from "../import/picking";
import { begin, session } from "../state/autosave";
import { isRefusal } from "../state/editor";
import { level } from "../state/level";
import { openFirst } from "../state/library";
import { dismiss, notify, problemText, warn } from "../state/notices";
import type { Restart } from "../state/recovery";
import { here } from "./address";
import { mode, showDialog } from "./mode";
import { showStoredResults } from "./stored";
import { receiveWalks } from "./walks";

const UNREADABLE = "Could not open the link";
/** Bytes. A file of links from a whole school is shorter. */
const LONGEST_FILE = 5_000_000;
const MOST_PROBLEMS = 8;

/** The last link that was opened, and which of the levels opened it was. */
export const arrived = signal<SentLevel & { opened: number }>();

/** That link, until its level is edited or another is opened. The address holds it for just as long. */
const atHand = computed(() =>
  arrived.value?.opened === level.value.opened && !session.value.id ? arrived.value : undefined,
);

const read = (text: string) => readLinks(new TextEncoder().encode(text));

/**
 * Opens the link in the address, or else the level to come back to. It gives what is left for `followLinks`: the
 * walks and the problems in the address.
 */
export async function openFirstOrLink(restart: Restart | undefined) {
  // After a second fault in a row, the link itself may be the cause.
  const received = location.hash && !restart?.isRepeated ? read(location.hash) : undefined;
  if (received?.level) openSent(received.level, received);
  if (!atHand.value) await openFirst(restart);
  return received && { ...received, level: null };
}

/** For once the page is drawn, and follows the walks that a level has stored. */
export function followLinks(left: Received | undefined) {
  if (left) take(left);
  effect(showInAddress);
  effect(() => {
    if (arrived.value?.opened !== level.value.opened) mode.value = "edit";
  });
  addEventListener("hashchange", async () => {
    if (location.hash) openLinks(location.hash);
    else if (atHand.value) await openFirst(undefined);
    showInAddress();
  });
}

/** Opens the level in some text and adds the walks in it. A notice tells of any link that fails. */
export const openLinks = (text: string) => take(read(text));

/** As `openLinks`, if the text has any link in it that is whole, or begins with one. */
export function openIfLinks(text: string) {
  const bytes = new TextEncoder().encode(text);
  const received = text.length <= LONGEST_FILE && linksIn(bytes);
  if (received) take(received);
  return !!received;
}

/** Parts the files that hold links from the others. `open` takes all their links together. */
export async function readLinkFiles(files: Picked[]) {
  const all: Received = { level: null, walks: [], problems: [] };
  const others: Picked[] = [];
  for (const { path, file } of files) {
    // Whoever takes a file next says why it cannot be read.
    const contents = file.size <= LONGEST_FILE && (await file.arrayBuffer().catch(() => undefined));
    const received = contents && linksIn(new Uint8Array(contents));
    if (!received) {
      others.push({ path, file });
      continue;
    }
    all.level ??= received.level;
    all.walks.push(...received.walks);
    all.problems.push(
      ...received.problems.map((problem) => ({ place: file.name, cause: problemText(problem) })),
    );
  }
  return { others, open: () => others.length < files.length && take(all) };
}

/** A level or a model may mention a link to a level, but none has cause to mention a walk. */
function linksIn(bytes: Uint8Array) {
  const received = readLinks(bytes);
  const isJson = new TextDecoder().decode(bytes.subarray(0, 64)).trim().startsWith("{");
  return isLinkFile(bytes) || (received.walks.length > 0 && !isJson) ? received : undefined;
}

function take(received: Received) {
  dismiss(({ title }) => title === UNREADABLE);
  if (received.level) openSent(received.level, received);
  const { level: sent, walks, problems } = received;
  if (walks.length > 0) receiveWalks(walks);
  if (problems.length === 0) return;
  const lines = problems.slice(0, MOST_PROBLEMS).map(problemText);
  if (problems.length > MOST_PROBLEMS) lines.push(`And ${problems.length - MOST_PROBLEMS} more.`);
  if (!sent && walks.length === 0) lines.push("Nothing was opened from it.");
  notify("error", UNREADABLE, lines, [{ label: "Paste it here", run: () => showDialog("paste") }]);
}

/** A level that the editor refuses joins the problems. */
function openSent(sent: SentLevel, received: Received) {
  try {
    batch(() => {
      dismiss(() => true);
      // With no id, it joins the user's levels only at its first edit.
      begin(sent.text, {});
      arrived.value = { ...sent, opened: level.value.opened };
      mode.value = sent.purpose;
      showStoredResults(sent.fragment);
    });
    warn("About this link", sent.warnings);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    received.level = null;
    received.problems.push({ place: "", cause: error.message });
  }
}

/** So a reload opens the link again before an edit, and the user's own copy after one. */
function showInAddress() {
  const link = atHand.value;
  const fragment = (mode.value === "edit" ? link?.editable : link?.fragment) ?? "";
  try {
    if (location.hash !== fragment) history.replaceState(null, "", here + fragment);
  } catch {
    // A sandboxed frame may not, and then keeps the address that it was given.
  }
}
