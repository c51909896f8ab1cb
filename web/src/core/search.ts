// One running search, with its progress and its failure.
import { computed, signal } from "@preact/signals";
import {
  type EndOf,
  isCancelled,
  type ItemOf,
  type Progress,
  type RequestOf,
  stream,
  type StreamRoute,
} from "../engine";
import { messageOf } from "./notices";

export type Status = EndOf<StreamRoute>["status"];

/** A pace is taken only once this share of a task has been seen done. */
const ENOUGH_FOR_A_PACE = 0.02;
const TICK_MS = 500;

/** The time that a task still needs at its pace since `first`. A task that was resumed begins above 0. */
export function secondsLeftAtPace(first: Progress, now: Progress): number | undefined {
  if (first.fraction === null || now.fraction === null) return undefined;
  const done = now.fraction - first.fraction;
  if (done < ENOUGH_FOR_A_PACE) return undefined;
  return ((now.seconds - first.seconds) * (1 - now.fraction)) / done;
}

/** The end of a stream that has no items worth having. */
export function endOf<R extends StreamRoute>(route: R, request: RequestOf<R>, abort: AbortSignal): Promise<EndOf<R>> {
  const running = stream(route, request);
  abort.addEventListener("abort", () => running.cancel());
  return running.ended;
}

export class Search {
  /** The time since it began, or null while nothing runs. */
  readonly seconds = signal<number | null>(null);
  readonly isRunning = computed(() => this.seconds.value !== null);
  /** Whether it has been asked to stop, and has yet to hand in what it has. */
  readonly isStopping = signal(false);
  readonly progress = signal<Progress | null>(null);
  /** For the task under way, which may not be the search's last. */
  readonly secondsLeftInTask = signal<number | undefined>(undefined);
  /** How the last run ended. */
  readonly status = signal<Status | null>(null);
  readonly error = signal("");
  #running: { ended: Promise<unknown>; stop(): void; cancel(): void } | undefined;
  #firstOfTask: Progress | undefined;

  /** Replaces the running search. Resolves to its end, or to nothing if it failed or was cancelled. */
  async run<R extends StreamRoute>(
    route: R,
    request: RequestOf<R>,
    onItem?: (item: ItemOf<R>) => void,
  ): Promise<EndOf<R> | undefined> {
    this.cancel();
    const running = stream(route, request, { onItem, onProgress: (progress) => this.#report(progress) });
    const began = performance.now();
    const clock = setInterval(() => {
      if (this.#running === running) this.seconds.value = (performance.now() - began) / 1000;
    }, TICK_MS);
    this.#running = running;
    this.seconds.value = 0;
    try {
      const end = await running.ended;
      if (this.#running !== running) return undefined;
      this.status.value = end.status;
      return end;
    } catch (error) {
      if (this.#running === running && !isCancelled(error)) this.error.value = messageOf(error);
      return undefined;
    } finally {
      clearInterval(clock);
      if (this.#running === running) this.#rest();
    }
  }

  /** Asks the search to end early and report what it has. */
  stop(): void {
    this.isStopping.value = this.#running !== undefined;
    this.#running?.stop();
  }

  /** Stops the search, and resolves when its caller has had its end. */
  async stopped(): Promise<void> {
    if (!this.#running) return;
    const { ended } = this.#running;
    this.stop();
    await ended.catch(() => undefined);
    await new Promise((resolve) => setTimeout(resolve));
  }

  /** Drops the search, whatever it has yet to say, and how it ended. */
  cancel(): void {
    this.#running?.cancel();
    this.#rest();
    this.status.value = null;
    this.error.value = "";
  }

  #rest(): void {
    this.#running = undefined;
    this.#firstOfTask = undefined;
    this.seconds.value = null;
    this.isStopping.value = false;
    this.progress.value = null;
    this.secondsLeftInTask.value = undefined;
  }

  #report(now: Progress): void {
    let first = this.#firstOfTask;
    if (!first || first.task !== now.task || (now.fraction ?? 0) < (first.fraction ?? Infinity)) first = now;
    this.#firstOfTask = first;
    this.progress.value = now;
    this.secondsLeftInTask.value = secondsLeftAtPace(first, now);
  }
}
