// Stands in for IndexedDB.
export const stored = new Map<string, Blob>();

export const createStore = () => stored;
export const get = async (key: string) => stored.get(key);
export const set = async (key: string, value: Blob) => void stored.set(key, value);
export const del = async (key: string) => void stored.delete(key);
export const keys = async () => [...stored.keys()];
