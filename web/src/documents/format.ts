// The format of saved puzzles and of links. Every later release must open what this one writes: give a new field a
// default, or raise FORMAT and convert the older ones.
import * as v from "valibot";
import type { History } from "../core/store";

export const FORMAT = 2;

export type Schema<T> = v.GenericSchema<unknown, T>;

export interface Named {
  name: string;
}

/** What documents need to know of one family of puzzles. */
export interface Kind<T extends Named> {
  family: string;
  schema: Schema<T>;
  /** Reads a state of format 1. */
  firstSchema: Schema<T>;
  /** What is shown until a document is open. */
  blank: T;
  /** The part of a state that a link carries. */
  shared: (state: T) => T;
  /** A few words for the list of puzzles. */
  summary: (state: T) => string;
  outlastsUndo?: (state: T) => Partial<T>;
}

export const OpenedFile = v.object({ name: v.string(), base64: v.string() });
export type OpenedFile = v.InferOutput<typeof OpenedFile>;

/** One of the user's puzzles, with its results and its undo history. */
export interface Document<T> {
  id: string;
  /** Changes with the work, and not with the way in which it is looked at. */
  revision: string;
  /** The revision that the browser's library had when this tab last read or wrote it. */
  base: string | null;
  /** Whether this tab has worked on it since opening it. */
  isOwnWork: boolean;
  /** Milliseconds since 1970. */
  changed: number;
  /** A hash of what it was opened from, until it is worked on. */
  origin: string | null;
  removed: boolean;
  /** The file that it came from, which may hold more than the page shows. */
  file: OpenedFile | null;
  history: History<T>;
}

/** Why some state cannot be opened, as the end of a sentence. */
export class Unreadable extends Error {}

const Versioned = v.looseObject({ format: v.number() });

/** Reads `{"format": N, ...}` with the schema for that format. */
export function readVersioned<T>(text: string, schemaOf: (format: number) => Schema<T>): T {
  try {
    const saved = v.parse(Versioned, JSON.parse(text));
    if (saved.format > FORMAT) throw new Unreadable("comes from a newer Cubewright");
    return v.parse(schemaOf(saved.format), saved);
  } catch (cause) {
    throw cause instanceof Unreadable ? cause : new Unreadable("is damaged", { cause });
  }
}

/** Reads a state of format 1 as one of today, with the fields that `added` works out. */
export function upgraded<Old extends object, T>(old: Schema<Old>, added: (state: Old) => object, schema: Schema<T>) {
  return v.pipe(
    old,
    v.transform((state): unknown => ({ ...state, ...added(state) })),
    schema,
  );
}
