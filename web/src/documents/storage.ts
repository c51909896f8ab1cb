// The browser's two storages, which may be full or switched off.

export interface TextStorage {
  keys(): string[];
  get(key: string): string | null;
  /** Returns whether there was room. Otherwise the key keeps what it had. */
  set(key: string, text: string): boolean;
  remove(key: string): void;
}

export interface Storages {
  /** Shared by all tabs, and kept for the next visit. */
  local: TextStorage;
  /** This tab's alone, and kept over a reload. */
  session: TextStorage;
}

function browserStorage(name: "localStorage" | "sessionStorage"): TextStorage {
  let storage: Storage | undefined;
  try {
    storage = window[name];
  } catch {
    // The user has blocked it, and it behaves as one with no room.
  }
  return {
    keys: () => Object.keys(storage ?? {}),
    get: (key) => storage?.getItem(key) ?? null,
    set(key, text) {
      try {
        storage?.setItem(key, text);
        return Boolean(storage);
      } catch {
        return false;
      }
    },
    remove: (key) => storage?.removeItem(key),
  };
}

export const storages: Storages = {
  local: browserStorage("localStorage"),
  session: browserStorage("sessionStorage"),
};
