// The address, `#family/link/id`. In a browser that has the document, the id wins, so a reload, Back and a bookmark
// all give its latest state. Anywhere else the link opens as a new document.
import { computed, effect, signal, untracked } from "@preact/signals";
import { notify } from "../core/notices";
import type { AnyDocuments } from "./documents";
import { Unreadable } from "./format";

/** Longer links are made only when asked for. */
const MAX_LINK = 30_000;

/** The tab's history, as the parts of its addresses from `#` on. */
export interface TabHistory {
  hash(): string;
  push(hash: string): void;
  replace(hash: string): void;
}

export class Address {
  readonly shown;
  readonly #families: AnyDocuments[];
  readonly #history: TabHistory;
  /** The address as this last read or wrote it, or null while it is being read. */
  #known: string | null = null;

  /** `first` is shown if the address names no family. */
  constructor(families: AnyDocuments[], first: AnyDocuments, history: TabHistory) {
    this.#families = families;
    this.#history = history;
    this.shown = signal(first);
    this.follow();
    for (const documents of families) this.#watch(documents);
  }

  /** Opens what the address names. */
  follow(): void {
    const hash = this.#history.hash();
    const [family, link, id] = hash.slice(1).split("/");
    const documents = this.#families.find((other) => other.family === family);
    this.#known = null;
    try {
      if (documents) this.shown.value = documents;
      const isHere = id && documents?.open(id);
      if (link && !isHere) documents?.openLink(link);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      notify({ kind: "error", text: `This link ${error.message}, so it was not opened.` });
    } finally {
      this.#known = hash;
    }
    this.refresh();
  }

  /** Brings the link in the address up to date. */
  refresh(): void {
    this.#write("replace");
  }

  /** Shows a family, as a step that Back undoes. `open` may choose its document. */
  go(documents: AnyDocuments, open: () => void): void {
    open();
    if (documents === this.shown.peek()) return;
    this.shown.value = documents;
    this.#write("push");
  }

  #watch(documents: AnyDocuments): void {
    const place = computed(() => ({ id: documents.id.value, switches: documents.switches.value }));
    let before = place.peek();
    effect(() => {
      const now = place.value;
      const how = now.switches === before.switches ? "replace" : "push";
      before = now;
      if (documents === this.shown.peek()) untracked(() => this.#write(how));
    });
  }

  #write(how: "push" | "replace"): void {
    // The address changes some time before its event comes, and must not be overwritten meanwhile.
    if (this.#history.hash() !== this.#known) return;
    const hash = this.#hashOf(this.shown.peek());
    if (hash !== this.#known) this.#history[how](hash);
    this.#known = hash;
  }

  #hashOf(documents: AnyDocuments): string {
    const id = documents.id.peek();
    if (id === null) return `#${documents.family}`;
    const link = documents.link();
    return `#${documents.family}/${link.length > MAX_LINK ? "" : link}/${id}`;
  }
}
