// Messages that are not tied to one control.
import { signal } from "@preact/signals";
import { sentence } from "./words";

export interface Notice {
  text: string;
  kind: "note" | "error";
  /** A note goes by itself, unless it stays until it is dismissed. */
  stays?: boolean;
}

const NOTE_MS = 5000;

export const notices = signal<Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

export function dismissErrors(): void {
  for (const notice of notices.peek()) {
    if (notice.kind === "error") dismiss(notice);
  }
}

export function notify(notice: Notice): void {
  notices.value = [...notices.peek().filter((other) => other.text !== notice.text), notice];
  if (notice.kind === "note" && !notice.stays) setTimeout(() => dismiss(notice), NOTE_MS);
}

export function messageOf(error: unknown): string {
  return sentence(error instanceof Error ? error.message : String(error));
}

/** Lets a task run on from an event handler, and shows its failure. */
export function attempt(task: Promise<unknown>): void {
  task.catch((error: unknown) => notify({ kind: "error", text: messageOf(error) }));
}
