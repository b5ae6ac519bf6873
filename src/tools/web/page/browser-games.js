// The kept games of a site without a server, in the browser's IndexedDB.

/** @import { Games, Kept } from "./types.js" */

const [DATABASE, VERSION, STORE] = ["outflank", 1, "games"];
/** In `localStorage`. The number is the version of what is stored. */
const PROGRESS_KEY = "outflank repertoire 1";

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.addEventListener("success", () => resolve(request.result));
    request.addEventListener("error", () => reject(request.error));
  });

/** Answers once the work is on the disk. No other tab's work comes between its steps.
 * @type {<T>(mode: IDBTransactionMode, work: (store: IDBObjectStore) => Promise<T>) => Promise<T>} */
async function transact(mode, work) {
  const opening = indexedDB.open(DATABASE, VERSION);
  opening.addEventListener("upgradeneeded", () => opening.result.createObjectStore(STORE, { keyPath: "id" }));
  const database = await resultOf(opening);
  const transaction = database.transaction(STORE, mode, { durability: "strict" });
  database.close();
  const ended = new Promise((resolve, reject) => {
    transaction.addEventListener("complete", resolve);
    transaction.addEventListener("abort", () => reject(transaction.error ?? new Error("the browser's storage failed")));
  });
  return (await Promise.all([work(transaction.objectStore(STORE)), ended]))[0];
}

/** @type {(store: IDBObjectStore) => Promise<Kept[]>} */
const latestFirst = async (store) => (await resultOf(store.getAll())).toSorted((one, other) => other.modified - one.modified);

/** @type {(store: IDBObjectStore, id: string) => Promise<Kept | undefined>} */
const find = (store, id) => resultOf(store.get(id));

/** @type {Games} */
export const games = {
  list: () => transact("readonly", latestFirst),
  load: (id) =>
    transact("readonly", async (store) => {
      const found = id === null ? await latestFirst(store) : [await find(store, id)];
      return found.find((kept) => kept && !kept.is_deleted) ?? null;
    }),
  save: (id, text, bases) =>
    transact("readwrite", async (store) => {
      const kept = await find(store, id);
      if (kept && (kept.is_deleted || ![text, ...bases].includes(kept.text))) return false;
      store.put({ id, text, modified: Date.now(), is_deleted: false });
      // Otherwise a browser that is short of room may clear the games away.
      if (!kept) void navigator.storage?.persist();
      return true;
    }),
  discard: (id, is_deleted) =>
    transact("readwrite", async (store) => {
      const kept = await find(store, id);
      if (kept) store.put({ ...kept, is_deleted });
    }),
  progress: async () => JSON.parse(localStorage.getItem(PROGRESS_KEY) ?? "{}"),
  practised: async (news) => localStorage.setItem(PROGRESS_KEY, JSON.stringify({ ...(await games.progress()), ...news })),
};
