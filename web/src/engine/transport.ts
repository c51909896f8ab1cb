// What carries a job to an engine. The `imports` in package.json choose one when the page is built.
import type { AnswerOf, EndOf, FileRoute, JsonRoute, LineOf, RequestOf, StreamRoute } from "./routes";

/** The caller's side of a streaming job. */
export interface Caller<R extends StreamRoute> {
  onLine: (line: LineOf<R>) => void;
  /** Asks the job to end early, with what it has. */
  stop: AbortSignal;
  /** Nobody waits for the job any more. */
  cancel: AbortSignal;
}

export interface Transport {
  kind: "server" | "browser";
  ask<R extends JsonRoute>(route: R, request: RequestOf<R>, cancel?: AbortSignal): Promise<AnswerOf<R>>;
  askFile<R extends FileRoute>(route: R, request: RequestOf<R>, cancel?: AbortSignal): Promise<Blob>;
  stream<R extends StreamRoute>(route: R, request: RequestOf<R>, caller: Caller<R>): Promise<EndOf<R>>;
  prepareCubeSolver(): void;
}

/** Calls `action` when the signal is aborted, or now if it already is. */
export function whenAborted(signal: AbortSignal | undefined, action: () => void): void {
  if (signal?.aborted) action();
  else signal?.addEventListener("abort", action, { once: true });
}
