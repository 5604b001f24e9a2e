/** The levels in IndexedDB. Every function rejects if storage is full or blocked. */
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import { peopleStore, pinStore, routeStore } from "./beside";
import { type Draft, type Entry, FORMAT, keyOf, type Revision, thinned, versionOf } from "./records";

interface Schema extends DBSchema {
  levels: { key: string; value: Entry };
  texts: { key: string; value: string };
}
type Change = IDBPTransaction<Schema, ["levels", "texts"], "readwrite">;

/** Milliseconds. Some browsers never answer, and the page must still start. */
const PATIENCE = 10_000;

let connection: Promise<IDBPDatabase<Schema>> | undefined;

function connect() {
  const forget = () => {
    void connection?.then((database) => database.close()).catch(() => {});
    connection = undefined;
  };
  connection ??= new Promise<IDBPDatabase<Schema>>((resolve, reject) => {
    setTimeout(() => reject(new Error("the browser's storage does not answer")), PATIENCE);
    openDB<Schema>("footfall", 1, {
      upgrade(database) {
        database.createObjectStore("levels", { keyPath: "id" });
        database.createObjectStore("texts");
      },
      blocking: forget,
      terminated: forget,
    }).then(resolve, reject);
  }).catch((error) => {
    forget();
    throw error;
  });
  return connection;
}

/** Does all of the work, or none of it. */
async function change<T>(work: (transaction: Change) => Promise<T>) {
  const transaction = (await connect()).transaction(["levels", "texts"], "readwrite");
  const result = work(transaction).catch((error) => {
    try {
      transaction.abort();
    } catch {
      // A failed request has ended it already.
    }
    throw error;
  });
  return (await Promise.all([result, transaction.done]))[0];
}

/** Records of a later format are left alone. */
export async function readEntries() {
  return (await (await connect()).getAll("levels")).filter(({ format }) => format === FORMAT);
}

export async function readText(revision: Revision) {
  const text = await (await connect()).get("texts", keyOf(revision));
  if (text === undefined) throw new Error("this version is no longer stored");
  return text;
}

/**
 * Stores a draft as its level's newest version, or as a copy if someone else wrote there first.
 * Gives the id that it went under. Storing a draft again changes nothing, whichever tab does it.
 */
export function writeDraft(draft: Draft) {
  return change(async (transaction) => {
    const [levels, texts] = [transaction.objectStore("levels"), transaction.objectStore("texts")];
    let id = draft.id;
    let old = await levels.get(id);
    while (old && !holds(old, draft) && !leadsTo(old, draft)) {
      id = `${id}+${draft.writer}`;
      old = await levels.get(id);
    }
    if (old && holds(old, draft)) return id;

    const { name, stem } = draft;
    const versions = thinned([versionOf(draft), ...(old?.versions ?? [])]);
    const forked = old ? old.forked && old.name === name : id !== draft.id;
    for (const version of old?.versions ?? []) {
      if (!versions.includes(version)) await texts.delete(keyOf(version));
    }
    await texts.put(draft.text, keyOf(draft));
    await levels.put({ format: FORMAT, id, name, stem, versions, forked });
    return id;
  });
}

function holds({ format, versions }: Entry, draft: Draft) {
  const isAsNew = ({ writer, serial }: Revision) => writer === draft.writer && serial >= draft.serial;
  return format === FORMAT && versions.some(isAsNew);
}

function leadsTo(entry: Entry, { writer, base }: Draft) {
  if (entry.format !== FORMAT) return false;
  const [newest] = entry.versions;
  return newest.writer === writer || (base !== undefined && keyOf(newest) === keyOf(base));
}

export function markDeleted(id: string, deleted: number | undefined) {
  return change(async (transaction) => {
    const levels = transaction.objectStore("levels");
    const entry = await levels.get(id);
    if (entry) await levels.put({ ...entry, deleted });
  });
}

/** Removes a deleted level for good, unless another tab has brought it back. */
export function erase(id: string) {
  return change(async (transaction) => {
    const entry = await transaction.objectStore("levels").get(id);
    if (!entry?.deleted) return;
    for (const version of entry.versions) await transaction.objectStore("texts").delete(keyOf(version));
    await transaction.objectStore("levels").delete(id);
    for (const store of [peopleStore, pinStore, routeStore]) store.write(id, undefined).catch(() => {});
  });
}
