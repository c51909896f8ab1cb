// The documents of one family in one storage, each under a key of its own.
import * as v from "valibot";
import { type History, historyOf } from "../core/store";
import { type Document, FORMAT, type Kind, type Named, OpenedFile, readVersioned, Unreadable } from "./format";
import type { TextStorage } from "./storage";

/** Undo steps are saved while they fit in this many characters; browsers allow about five million in all. */
const UNDO_CHARACTERS = 400_000;

const Heading = v.object({
  revision: v.string(),
  changed: v.number(),
  origin: v.nullable(v.string()),
  removed: v.boolean(),
  name: v.string(),
  summary: v.string(),
});

/** What a list shows of a document. */
export interface Entry extends v.InferOutput<typeof Heading> {
  id: string;
  /** Why it cannot be opened. Such a document is never written over. */
  fault?: string;
}

function nearest<T>(states: T[]): T[] {
  const kept = [];
  let room = UNDO_CHARACTERS / 2;
  for (const state of states) {
    room -= JSON.stringify(state).length;
    if (room < 0) break;
    kept.push(state);
  }
  return kept;
}

function shortened<T>({ past, present, future }: History<T>): History<T> {
  return { past: nearest(past.toReversed()).toReversed(), present, future: nearest(future) };
}

export class Library<T extends Named> {
  readonly #storage: TextStorage;
  readonly #kind: Kind<T>;
  readonly #prefix: string;

  constructor(storage: TextStorage, kind: Kind<T>) {
    this.#storage = storage;
    this.#kind = kind;
    this.#prefix = `cubewright.puzzle.${kind.family}.`;
  }

  keyOf(id: string): string {
    return this.#prefix + id;
  }

  ids(): string[] {
    const keys = this.#storage.keys().filter((key) => key.startsWith(this.#prefix));
    return keys.map((key) => key.slice(this.#prefix.length));
  }

  text(id: string): string | null {
    return this.#storage.get(this.keyOf(id));
  }

  entry(id: string): Entry | undefined {
    const text = this.text(id);
    if (text === null) return undefined;
    try {
      return { id, ...readVersioned(text, () => Heading) };
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      return {
        id,
        revision: "",
        changed: 0,
        origin: null,
        removed: false,
        name: "",
        summary: "",
        fault: error.message,
      };
    }
  }

  entryOf({ id, revision, changed, origin, removed, history }: Document<T>): Entry {
    const { present } = history;
    return { id, revision, changed, origin, removed, name: present.name, summary: this.#kind.summary(present) };
  }

  /** Throws `Unreadable` for a document that is damaged or newer. */
  read(id: string): Document<T> | undefined {
    const text = this.text(id);
    if (text === null) return undefined;
    const { schema } = this.#kind;
    const Stored = v.object({
      ...v.omit(Heading, ["name", "summary"]).entries,
      base: v.nullable(v.string()),
      isOwnWork: v.boolean(),
      file: v.nullable(OpenedFile),
      history: v.object({ past: v.array(schema), present: schema, future: v.array(schema) }),
    });
    return { id, ...readVersioned(text, () => Stored) };
  }

  /** Returns whether there was room. What matters least makes way: the undo steps, and then the opened file. */
  write(document: Document<T>): boolean {
    const whole = { format: FORMAT, ...this.entryOf(document), ...document, history: shortened(document.history) };
    const withoutUndo = { ...whole, history: historyOf(document.history.present) };
    const versions = [whole, withoutUndo, { ...withoutUndo, file: null }];
    return versions.some((version) => this.#storage.set(this.keyOf(document.id), JSON.stringify(version)));
  }

  delete(id: string): void {
    this.#storage.remove(this.keyOf(id));
  }
}
