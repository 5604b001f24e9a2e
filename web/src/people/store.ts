/** Each level's recorded walks in IndexedDB, by the level's id. */
import { type IDBPDatabase, openDB } from "idb";

const STORE = "walks";

let connection: Promise<IDBPDatabase> | undefined;

function connect() {
  const forget = () => {
    connection = undefined;
  };
  connection ??= (async () =>
    openDB("footfall-people", 1, {
      upgrade: (database) => database.createObjectStore(STORE),
      terminated: forget,
    }))();
  connection.catch(forget);
  return connection;
}

export async function readPeople(id: string): Promise<string | undefined> {
  return (await connect()).get(STORE, id);
}

/** Without a text, it forgets them. */
export async function writePeople(id: string, text?: string) {
  const database = await connect();
  await (text === undefined ? database.delete(STORE, id) : database.put(STORE, text, id));
}
