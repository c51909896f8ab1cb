// Work that was saved in format 1, which had one key for each family in both storages.
import * as v from "valibot";
import { type Document, type Kind, type Named, readVersioned, Unreadable } from "./format";
import { hashOf } from "./identity";
import { Library } from "./library";
import type { Storages, TextStorage } from "./storage";

function documentOf<T extends Named>(kind: Kind<T>, id: string, text: string): Document<T> {
  const states = v.array(kind.firstSchema);
  const Saved = v.object({ state: kind.firstSchema, past: states, future: states });
  const { past, state, future } = readVersioned(text, () => Saved);
  return {
    id,
    revision: id,
    base: null,
    isOwnWork: false,
    changed: Date.now(),
    origin: null,
    removed: false,
    file: null,
    history: { past, present: state, future },
  };
}

export interface Migrated<T> {
  /** The last is the one that this tab showed. One that found no room in the library has no `base`. */
  documents: Document<T>[];
  /** Why some work cannot be opened. It is in the library as it was, and can be downloaded from there. */
  fault?: string;
}

/** Moves such work into the library. An old key goes only once its contents are there. */
export function migrate<T extends Named>(kind: Kind<T>, { local, session }: Storages): Migrated<T> {
  const library = new Library(local, kind);
  const key = `cubewright.${kind.family}`;
  const migrated: Migrated<T> = { documents: [] };

  function move(storage: TextStorage, text: string): void {
    // Both storages mostly hold the same text, which this makes one document.
    const id = hashOf(text);
    try {
      const document = documentOf(kind, id, text);
      if (library.entry(id) || library.write(document)) document.base = document.revision;
      migrated.documents.push(document);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      migrated.fault = error.message;
      local.set(library.keyOf(id), text);
    }
    if (library.entry(id)) storage.remove(key);
  }

  for (const storage of [local, session]) {
    const text = storage.get(key);
    if (text !== null) move(storage, text);
  }
  return migrated;
}
