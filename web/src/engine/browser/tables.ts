// The cube's tables, kept in IndexedDB. They are only a cache, so a store that fails is one that is empty.
import { createStore, del, entries, set } from "idb-keyval";

const store = createStore("cubewright-tables", "tables");

/** Blobs stay on disk until a worker reads them. */
export async function keptTables(): Promise<Map<string, Blob>> {
  try {
    return new Map(await entries<string, Blob>(store));
  } catch {
    return new Map();
  }
}

export async function keepTable(name: string, table: Blob): Promise<void> {
  try {
    await set(name, table, store);
  } catch {
    // It will be built again.
  }
}

export async function forgetTable(name: string): Promise<void> {
  try {
    await del(name, store);
  } catch {
    // Whatever is left is checked before it is used.
  }
}
