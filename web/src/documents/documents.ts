// One tab's documents of one family: which is open, and how it is saved. docs/web.md describes the model.
//
// - The library, in local storage, holds every document. A tab writes over a document only while the library still has
//   the revision that the tab began from. Otherwise the tab's work becomes a document of its own.
// - A tab holds drafts, in memory and in session storage: the open document, and any that the library had no room for.
//   A draft wins over the library, unless another tab has gone on from it and this one has only looked.
// - Opening anything never changes the document that was open before.
import { batch, signal } from "@preact/signals";
import { notify } from "../core/notices";
import { historyOf, mapHistory, Store } from "../core/store";
import { migrate } from "./first-format";
import { type Document, type Kind, type Named, type OpenedFile, Unreadable } from "./format";
import { hashOf, randomId } from "./identity";
import { type Entry, Library } from "./library";
import { fromLink, toLink } from "./link";
import type { Storages } from "./storage";

const isInLibrary = (document: Document<unknown>) => document.base === document.revision;

function workedOn<T>(document: Document<T>): Document<T> {
  return { ...document, revision: randomId(), isOwnWork: true, changed: Date.now(), origin: null, removed: false };
}

/** Undo does not bring the old name back, but states that had another name keep theirs. */
function renamed<T extends Named>(document: Document<T>, name: string): Document<T> {
  const before = document.history.present.name;
  const history = mapHistory(document.history, (state) => (state.name === before ? { ...state, name } : state));
  return { ...document, history };
}

export class Documents<T extends Named> {
  readonly family: string;
  readonly store: Store<T>;
  /** The open document's, or null until there is one. */
  readonly id = signal<string | null>(null);
  /** How often the user has gone from one document to another. */
  readonly switches = signal(0);
  readonly file = signal<OpenedFile | null>(null);
  /** Whether this tab has work that the library had no room for. */
  readonly hasUnsavedWork = signal(false);

  readonly #kind: Kind<T>;
  readonly #storages: Storages;
  readonly #library: Library<T>;
  readonly #session: Library<T>;
  readonly #drafts = new Map<string, Document<T>>();
  /** The documents that went on under another id because of another tab, since they were last opened. */
  readonly #forks = new Map<string, string>();
  readonly #openKey: string;
  #savedEdits = 0;

  constructor(kind: Kind<T>, storages: Storages) {
    this.family = kind.family;
    this.store = new Store(kind.blank, kind.outlastsUndo);
    this.#kind = kind;
    this.#storages = storages;
    this.#library = new Library(storages.local, kind);
    this.#session = new Library(storages.session, kind);
    this.#openKey = `cubewright.open.${kind.family}`;

    for (const id of this.#session.ids()) {
      const draft = this.#readFrom(this.#session, id);
      if (draft) this.#drafts.set(id, draft);
    }
    const { documents, fault } = migrate(kind, storages);
    if (fault) this.#reportFault(fault);
    for (const document of documents) {
      if (!isInLibrary(document) && !this.#drafts.has(document.id)) this.#drafts.set(document.id, document);
    }
    const candidates = [storages.session.get(this.#openKey), documents.at(-1)?.id, storages.local.get(this.#openKey)];
    if (!candidates.some((id) => id && this.open(id))) this.#openLatest();
  }

  /** All documents, the last changed first. */
  list(): Entry[] {
    const entries = new Map<string, Entry>();
    for (const id of this.#library.ids()) {
      const entry = this.#library.entry(id);
      if (entry) entries.set(id, entry);
    }
    for (const [id, draft] of this.#drafts) {
      if (!isInLibrary(draft)) entries.set(id, this.#library.entryOf(draft));
    }
    return [...entries.values()].toSorted((a, b) => b.changed - a.changed);
  }

  /** Returns whether this browser has the document. Opening one that was removed brings it back. */
  open(id: string): boolean {
    if (id === this.id.peek()) return true;
    this.save();
    const document = this.#read(id);
    if (!document) return false;
    this.#show({ ...document, removed: false });
    return true;
  }

  /** Opens a state as a new document, unless one that began as that state has yet to be worked on. */
  create(state: T, file: OpenedFile | null = null): void {
    this.save();
    const origin = hashOf(JSON.stringify([state, file]));
    const untouched = this.list().find((entry) => entry.origin === origin && entry.name === state.name);
    this.#show({ ...this.#newDocument(state), file, origin, ...this.#identityOf(untouched) });
  }

  link(): string {
    return toLink(this.#kind, this.store.now);
  }

  /** Throws `Unreadable` for a link that is damaged or newer. */
  openLink(link: string): void {
    this.create(fromLink(this.#kind, link));
  }

  /** Writes the open document, if it has changed. */
  save(): void {
    const history = this.store.history.peek();
    const hasWork = this.store.edits !== this.#savedEdits;
    const draft = this.#openDraft();
    this.#savedEdits = this.store.edits;
    if (hasWork) this.#keepOpen(workedOn({ ...(draft ?? this.#newDocument(history.present)), history }));
    else if (draft && draft.history !== history) this.#keepOpen({ ...draft, history });
  }

  /** Another tab has written this key of local storage, or with null has cleared it. */
  storageChanged(key: string | null): void {
    this.save();
    const draft = this.#openDraft();
    if (!draft || (key !== null && key !== this.#library.keyOf(draft.id))) return;
    const stored = this.#library.entry(draft.id);
    if (stored?.revision === draft.base) this.#showDraft(this.#hold(this.#withLabelsOf(stored, draft)));
    else if (stored) this.#keepOpen(draft);
  }

  rename(id: string, name: string): void {
    this.#change(id, (document) => renamed(document, name));
  }

  /** Takes a document off the list. It stays in storage, and `restore` brings it back. */
  remove(id: string): void {
    this.save();
    const wasOpen = id === this.id.peek();
    if (wasOpen) this.#close();
    this.#change(id, (document) => ({ ...document, removed: true }));
    if (wasOpen) this.#openLatest();
  }

  restore(id: string): void {
    this.#change(id, (document) => ({ ...document, removed: false }));
  }

  /** Deletes a document that is not open for good, which may make room for others. */
  delete(id: string): void {
    this.#release(id);
    this.#library.delete(id);
    this.saveWhatHadNoRoom();
  }

  saveWhatHadNoRoom(): void {
    const waiting = [...this.#drafts.values()].filter((draft) => !isInLibrary(draft));
    for (const { id } of waiting) this.#change(id, (document) => document);
  }

  /** A document as it is stored, for one that cannot be opened. */
  text(id: string): string {
    return this.#library.text(id) ?? "";
  }

  /** For a search that may outlast its stay: records results in the document that is open now, whichever is open then. */
  recorder(): (change: (state: T) => T) => void {
    this.save();
    const first = this.id.peek();
    return (change) => {
      let id = first;
      while (id !== null && this.#forks.has(id)) id = this.#forks.get(id) ?? null;
      if (id === null || id === this.id.peek()) this.store.recordThroughout(change);
      else this.#change(id, (document) => workedOn({ ...document, history: mapHistory(document.history, change) }));
    };
  }

  #newDocument(state: T): Document<T> {
    return {
      id: randomId(),
      revision: randomId(),
      base: null,
      isOwnWork: false,
      changed: Date.now(),
      origin: null,
      removed: false,
      file: null,
      history: historyOf(state),
    };
  }

  #identityOf(entry: Entry | undefined): Partial<Document<T>> {
    if (!entry) return {};
    const { id, revision } = entry;
    return { id, revision, base: this.#library.entry(id) ? revision : null };
  }

  #openDraft(): Document<T> | undefined {
    return this.#drafts.get(this.id.peek() ?? "");
  }

  #openLatest(): void {
    this.list().some((entry) => !entry.removed && !entry.fault && this.open(entry.id));
  }

  #readFrom(library: Library<T>, id: string): Document<T> | undefined {
    try {
      return library.read(id);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      this.#reportFault(error.message);
      return undefined;
    }
  }

  #reportFault(fault: string): void {
    notify({ kind: "error", text: `A saved puzzle ${fault}. It is untouched, and “My puzzles” can download it.` });
  }

  #read(id: string): Document<T> | undefined {
    const draft = this.#drafts.get(id);
    const stored = this.#library.entry(id);
    if (draft && stored?.revision === draft.base) return this.#withLabelsOf(stored, draft);
    if (draft && (draft.isOwnWork || !stored)) return draft;
    const document = this.#readFrom(this.#library, id);
    return document && { ...document, base: document.revision, isOwnWork: false };
  }

  /** Any tab may rename or remove a document. That is no new revision, so it makes no copies. */
  #withLabelsOf({ name, removed }: Entry, draft: Document<T>): Document<T> {
    if (!isInLibrary(draft)) return draft;
    return { ...(name === draft.history.present.name ? draft : renamed(draft, name)), removed };
  }

  #change(id: string, change: (document: Document<T>) => Document<T>): void {
    this.save();
    if (id === this.id.peek()) {
      const draft = this.#openDraft();
      if (draft) this.#keepOpen(change(draft));
      return;
    }
    const document = this.#read(id);
    if (document) this.#releaseIfSaved(this.#keep(change(document)));
  }

  #show(document: Document<T>): void {
    const before = this.#openDraft();
    if (before) this.#releaseIfSaved(before);
    this.#forks.delete(document.id);
    batch(() => {
      this.#keepOpen(document);
      if (before) this.switches.value++;
    });
  }

  #close(): void {
    batch(() => {
      this.id.value = null;
      this.file.value = null;
      this.store.load(historyOf(this.#kind.blank));
      this.switches.value++;
    });
    this.#storages.session.remove(this.#openKey);
    this.#storages.local.remove(this.#openKey);
  }

  #keepOpen(document: Document<T>): void {
    this.#showDraft(this.#keep(document));
  }

  #showDraft({ id, file, history }: Document<T>): void {
    this.#storages.session.set(this.#openKey, id);
    this.#storages.local.set(this.#openKey, id);
    batch(() => {
      this.id.value = id;
      this.file.value = file;
      if (history !== this.store.history.peek()) this.store.load(history);
    });
  }

  /** Writes a document without writing over another tab's work, and returns it as this tab now holds it. */
  #keep(document: Document<T>): Document<T> {
    const stored = this.#library.entry(document.id);
    const isOvertaken = stored !== undefined && stored.revision !== document.base;
    if (isOvertaken && !document.isOwnWork) return this.#hold(document);
    const own = isOvertaken ? this.#fork(document) : document;
    return this.#hold(this.#library.write(own) ? { ...own, base: own.revision } : own);
  }

  #fork(document: Document<T>): Document<T> {
    const { name } = document.history.present;
    const copy = { ...renamed(document, `${name} (copy)`), id: randomId(), base: null };
    this.#release(document.id);
    this.#forks.set(document.id, copy.id);
    notify({
      kind: "note",
      text: `“${name}” was changed in another tab. This tab’s version is kept too, as “${name} (copy)”.`,
      stays: true,
    });
    return copy;
  }

  #hold(draft: Document<T>): Document<T> {
    this.#drafts.set(draft.id, draft);
    // An older draft must not be left to win over the library after a reload.
    if (!this.#session.write(draft)) this.#session.delete(draft.id);
    this.#noteUnsavedWork();
    return draft;
  }

  #releaseIfSaved(draft: Document<T>): void {
    if (isInLibrary(draft)) this.#release(draft.id);
  }

  #release(id: string): void {
    this.#drafts.delete(id);
    this.#session.delete(id);
    this.#noteUnsavedWork();
  }

  #noteUnsavedWork(): void {
    this.hasUnsavedWork.value = [...this.#drafts.values()].some((draft) => draft.isOwnWork && !isInLibrary(draft));
  }
}

/** What the page's frame needs of any family's documents. */
export type AnyDocuments = Omit<Documents<Named>, "store" | "create" | "recorder"> & {
  store: Pick<Store<Named>, "undo" | "redo" | "state"> & {
    history: { value: { past: Named[]; future: Named[] } };
  };
};
