// A draft's data is kept in IndexedDB, under the draft's id. There it neither fills localStorage, which holds the texts of
// all the drafts and the games, nor is written again at every key.
import type { Data } from "../input.js";

const DATABASE = "unriddle.model";
const VERSION = 1;
const STORE = "data";

/** What the request gave once it was committed; nothing where storage is full or switched off. */
async function transact<Value>(
  mode: IDBTransactionMode,
  ask: (store: IDBObjectStore) => IDBRequest<Value>,
): Promise<Value | undefined> {
  let database: IDBDatabase | undefined;
  try {
    const opening = indexedDB.open(DATABASE, VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    database = await new Promise<IDBDatabase>((resolve, reject) => {
      opening.onsuccess = () => resolve(opening.result);
      opening.onerror = () => reject(opening.error);
    });
    const transaction = database.transaction(STORE, mode);
    const request = ask(transaction.objectStore(STORE));
    return await new Promise((resolve) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => resolve(undefined);
    });
  } catch (error) {
    if (error instanceof DOMException) return undefined;
    throw error;
  } finally {
    database?.close();
  }
}

export function readData(id: string): Promise<Data | undefined> {
  return transact<Data | undefined>("readonly", (store) => store.get(id));
}

/** Whether the browser took it. */
export async function writeData(id: string, data: Data): Promise<boolean> {
  return (await transact("readwrite", (store) => store.put(data, id))) !== undefined;
}

export function deleteData(id: string): Promise<void> {
  return transact("readwrite", (store) => store.delete(id));
}
