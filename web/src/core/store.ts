// State with undo. A change makes a new state; none is ever altered.
import { computed, type ReadonlySignal, signal } from "@preact/signals";

export const MAX_UNDO = 200;

export interface History<T> {
  past: T[];
  present: T;
  future: T[];
}

export const historyOf = <T>(present: T): History<T> => ({ past: [], present, future: [] });

export function mapHistory<T, U>({ past, present, future }: History<T>, change: (state: T) => U): History<U> {
  return { past: past.map(change), present: change(present), future: future.map(change) };
}

export class Store<T extends object> {
  readonly history;
  readonly state: ReadonlySignal<T>;
  /** How many changes have been work, as opposed to a way of looking at it. */
  edits = 0;
  readonly #outlastsUndo: (state: T) => Partial<T>;
  #gesture: unknown;

  /** `outlastsUndo` picks what Undo and Redo leave as it is, such as typed text. */
  constructor(initial: T, outlastsUndo: (state: T) => Partial<T> = () => ({})) {
    this.history = signal(historyOf(initial));
    this.state = computed(() => this.history.value.present);
    this.#outlastsUndo = outlastsUndo;
  }

  /** The state, without subscribing to it. */
  get now(): T {
    return this.history.peek().present;
  }

  /** One field, which notifies only when that field is replaced. */
  field<K extends keyof T>(key: K): ReadonlySignal<T[K]> {
    return computed(() => this.state.value[key]);
  }

  /** Work that Undo takes back. Changes in a row with the same `gesture` are undone together. */
  commit(change: Partial<T>, gesture?: unknown): void {
    const { past, present } = this.history.peek();
    const continues = gesture !== undefined && gesture === this.#gesture;
    this.#gesture = gesture;
    this.edits++;
    this.history.value = {
      past: continues ? past : [...past, present].slice(-MAX_UNDO),
      present: { ...present, ...change },
      future: [],
    };
  }

  /** Work that is no step of its own: an answer arriving, or a letter typed. */
  record(change: Partial<T>): void {
    this.edits++;
    this.adjust(change);
  }

  /** The same, in every state that Undo and Redo can reach. */
  recordThroughout(change: (state: T) => T): void {
    this.edits++;
    this.history.value = mapHistory(this.history.peek(), change);
  }

  /** A way of looking at the work: a slider's place, or the panel that is open. */
  adjust(change: Partial<T>): void {
    this.history.value = { ...this.history.peek(), present: { ...this.now, ...change } };
  }

  /** Puts other work in the store. */
  load(history: History<T>): void {
    this.#gesture = undefined;
    this.history.value = history;
  }

  undo(): void {
    const { past, present, future } = this.history.peek();
    const previous = past.at(-1);
    if (previous) this.#travel({ past: past.slice(0, -1), present: previous, future: [present, ...future] });
  }

  redo(): void {
    const { past, present, future } = this.history.peek();
    const [next, ...later] = future;
    if (next) this.#travel({ past: [...past, present], present: next, future: later });
  }

  #travel(history: History<T>): void {
    this.edits++;
    this.load({ ...history, present: { ...history.present, ...this.#outlastsUndo(this.now) } });
  }
}
