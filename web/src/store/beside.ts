/** What is kept beside each level in IndexedDB, by the level's id. */
import { type IDBPDatabase, openDB } from "idb";

function storeOf(name: string, store: string) {
  let connection: Promise<IDBPDatabase> | undefined;

  function connect() {
    const forget = () => {
      connection = undefined;
    };
    connection ??= (async () =>
      openDB(name, 1, { upgrade: (database) => database.createObjectStore(store), terminated: forget }))();
    connection.catch(forget);
    return connection;
  }

  return {
    async read(id: string): Promise<string | undefined> {
      return (await connect()).get(store, id);
    },

    /** Without a text, it forgets. */
    async write(id: string, text?: string) {
      const database = await connect();
      await (text === undefined ? database.delete(store, id) : database.put(store, text, id));
    },
  };
}

/** Recorded walks. */
export const peopleStore = storeOf("footfall-people", "walks");
/** The route that a scout retests by. */
export const routeStore = storeOf("footfall-scout", "routes");
/** The run that later ones are compared with. */
export const pinStore = storeOf("footfall-pins", "pins");
