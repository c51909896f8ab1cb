// A count over a frontier has checkpoints of up to 128 MB, and local storage holds about 5 MB in all. So a large one
// goes into IndexedDB, and its document holds only its key.
import { createStore, del, get, keys, set } from "idb-keyval";
import { hashOf } from "../documents/identity";
import { documents } from "./state";

const MOST_CHARACTERS_IN_DOCUMENT = 150_000;
const KEY_PREFIX = "stored-checkpoint-";

const database = createStore("cubewright-checkpoints", "checkpoints");

export const isLarge = (checkpoint: string) => checkpoint.length > MOST_CHARACTERS_IN_DOCUMENT;
export const isKey = (resume: string) => resume.startsWith(KEY_PREFIX);

/**
 * Resolves to the key, once the checkpoint is stored, or to the checkpoint itself if there is no room.
 * A question has one key, since any of its checkpoints leads to the same count.
 */
export async function storeCheckpoint(question: object, checkpoint: string): Promise<string> {
  const key = KEY_PREFIX + hashOf(JSON.stringify(question));
  try {
    await set(key, new Blob([checkpoint]), database);
    return key;
  } catch {
    return checkpoint;
  }
}

/** Nothing if the browser has dropped it. */
export async function readCheckpoint(key: string): Promise<string | undefined> {
  try {
    return await (await get<Blob>(key, database))?.text();
  } catch {
    return undefined;
  }
}

/** Deletes those that no document names any more. */
export async function deleteUnusedCheckpoints(): Promise<void> {
  try {
    const stored = await keys<string>(database);
    documents.save();
    if (documents.hasUnsavedWork.peek()) return;
    const texts = documents.list().map(({ id }) => documents.text(id));
    for (const key of stored) {
      if (!texts.some((text) => text.includes(key))) await del(key, database);
    }
  } catch {
    // They go the next time.
  }
}
