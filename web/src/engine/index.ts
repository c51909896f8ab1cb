// The one way in which the page runs a job, whether the server or a worker does the work.
import { transport } from "#transport";
import type { AnswerOf, EndOf, FileRoute, ItemOf, JsonRoute, LineOf } from "./routes";
import type { Note, Progress, RequestOf, StreamRoute } from "./routes";
import { whenAborted } from "./transport";

export { isCancelled, JobError } from "./error";
export { parseJson, stringifyJson } from "./json";
export type * from "./routes";

export interface Listeners<R extends StreamRoute> {
  onItem?: (item: ItemOf<R>) => void;
  onProgress?: (progress: Progress) => void;
  onNote?: (note: Note) => void;
}

export interface Running<R extends StreamRoute> {
  /** Rejects with a `JobError`, or as cancelled. */
  ended: Promise<EndOf<R>>;
  /** Ends the job early. Its last items and its end still arrive. */
  stop: () => void;
  /** Abandons the job. No listener is called after this. */
  cancel: () => void;
}

export const engineKind = transport.kind;

export function ask<R extends JsonRoute>(route: R, request: RequestOf<R>, signal?: AbortSignal): Promise<AnswerOf<R>> {
  return unlessCancelled(transport.ask(route, request, signal), signal);
}

export function askFile<R extends FileRoute>(route: R, request: RequestOf<R>, signal?: AbortSignal): Promise<Blob> {
  return unlessCancelled(transport.askFile(route, request, signal), signal);
}

export function stream<R extends StreamRoute>(
  route: R,
  request: RequestOf<R>,
  listeners: Listeners<R> = {},
): Running<R> {
  const stopping = new AbortController();
  const cancelling = new AbortController();
  const cancel = cancelling.signal;
  const onLine = (line: LineOf<R>): void => {
    if (cancel.aborted) return;
    if (isProgress(line)) listeners.onProgress?.(line);
    else if (isNote(line)) listeners.onNote?.(line);
    else listeners.onItem?.(line);
  };
  return {
    ended: unlessCancelled(transport.stream(route, request, { onLine, stop: stopping.signal, cancel }), cancel),
    stop: () => stopping.abort(),
    cancel: () => cancelling.abort(),
  };
}

/** Gets the cube's tables ready in the background, so that the first solve is quick. */
export function prepareCubeSolver(): void {
  transport.prepareCubeSolver();
}

function isProgress(line: { event: string }): line is Progress & { event: "progress" } {
  return line.event === "progress";
}

function isNote(line: { event: string }): line is Note & { event: "note" } {
  return line.event === "note";
}

/** A cancelled job rejects at once, however long its engine takes to notice. */
function unlessCancelled<T>(job: Promise<T>, cancel: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    whenAborted(cancel, () => reject(new DOMException("The job was cancelled.", "AbortError")));
    job.then(resolve, reject);
  });
}
