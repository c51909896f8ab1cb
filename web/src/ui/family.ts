import type { ComponentType } from "preact";
import type { AnyDocuments } from "../documents/documents";

/** What the page's frame knows of a kind of puzzle. */
export interface Family {
  title: string;
  Icon: ComponentType;
  View: ComponentType;
  documents: AnyDocuments;
  /** Opens the puzzle that someone with no documents starts from. */
  openFirst: () => Promise<void>;
}
