// A browser with tabs, storage and history, in memory. Its documents are lists of words.
import * as v from "valibot";
import { Address, type TabHistory } from "../../src/documents/address";
import { Documents } from "../../src/documents/documents";
import type { Kind } from "../../src/documents/format";
import type { TextStorage } from "../../src/documents/storage";

export class MemoryStorage implements TextStorage {
  readonly items: Map<string, string>;
  /** In characters. */
  room = Infinity;

  constructor(items: Record<string, string> = {}) {
    this.items = new Map(Object.entries(items));
  }

  get used(): number {
    return [...this.items.values()].join("").length;
  }

  keys = () => [...this.items.keys()];
  get = (key: string) => this.items.get(key) ?? null;
  remove = (key: string) => void this.items.delete(key);

  set(key: string, text: string): boolean {
    const growth = text.length - (this.get(key)?.length ?? 0);
    if (growth > 0 && this.used + growth > this.room) return false;
    this.items.set(key, text);
    return true;
  }
}

const Notes = v.object({ name: v.string(), words: v.array(v.string()), scroll: v.number(), typed: v.string() });
export type Notes = v.InferOutput<typeof Notes>;

export const notes = (name: string, ...words: string[]): Notes => ({ name, words, scroll: 0, typed: "" });

export const NOTES: Kind<Notes> = {
  family: "notes",
  schema: Notes,
  firstSchema: Notes,
  blank: notes("Blank"),
  shared: (state) => state,
  summary: ({ words }) => words.join(" "),
  outlastsUndo: ({ typed }) => ({ typed }),
};

export class Tab {
  readonly session = new MemoryStorage();
  documents: Documents<Notes>;
  address: Address;
  readonly #local: MemoryStorage;
  #entries: string[];
  #at = 0;

  readonly history: TabHistory = {
    hash: () => this.#entries[this.#at] ?? "",
    push: (hash) => {
      this.#entries = [...this.#entries.slice(0, ++this.#at), hash];
    },
    replace: (hash) => {
      this.#entries[this.#at] = hash;
    },
  };

  constructor(local: MemoryStorage, hash = "") {
    this.#local = local;
    this.#entries = [hash];
    this.documents = new Documents(NOTES, { local, session: this.session });
    this.address = new Address([this.documents], this.documents, this.history);
  }

  get words(): string[] {
    return this.documents.store.now.words;
  }

  get id(): string {
    return this.documents.id.value ?? "";
  }

  /** The names and the words of the documents that have not been removed. */
  get listed(): string[] {
    const kept = this.documents.list().filter((entry) => !entry.removed);
    return kept.map(({ name, summary }) => `${name}: ${summary}`).toSorted();
  }

  write(word: string): void {
    this.documents.store.commit({ words: [...this.words, word] });
  }

  /** The page saves as it goes, but its address is left as it was, however old. */
  reload(): void {
    this.documents.save();
    this.documents = new Documents(NOTES, { local: this.#local, session: this.session });
    this.address = new Address([this.documents], this.documents, this.history);
  }

  visit(hash: string): void {
    this.history.push(hash);
    this.address.follow();
  }

  travel(steps: number): void {
    this.#at = Math.min(this.#entries.length - 1, Math.max(0, this.#at + steps));
    this.address.follow();
  }
}
