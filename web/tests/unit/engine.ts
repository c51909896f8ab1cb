// Stands in for src/engine. A test sees each job that the page starts, and answers it when it likes.
import assert from "node:assert";
import { vi } from "vitest";

export interface Job {
  route: string;
  request: Record<string, unknown>;
  state: "running" | "stopping" | "cancelled" | "over";
  send(item: object): void;
  answer(answer: object): Promise<void>;
  fail(message: string): Promise<void>;
}

const jobs: Job[] = [];
const CANCELLED = new Error("cancelled");

export const engineKind = "server";
export const isCancelled = (error: unknown) => error === CANCELLED;
export const forgetJobs = () => jobs.splice(0);

/** Lets promises and timers of no length run. */
export async function settle(): Promise<void> {
  await vi.advanceTimersByTimeAsync(1);
}

export function lastJob(route: string): Job {
  const job = jobs.findLast((other) => other.route === route);
  assert(job, `The page did not ask for ${route}.`);
  return job;
}

export function stream(route: string, request: Job["request"], listeners?: { onItem?: (item: object) => void }) {
  let job: Job;
  let cancel: () => void;
  const ended = new Promise((resolve, reject) => {
    const end = (action: () => void) => {
      job.state = "over";
      action();
      return settle();
    };
    job = {
      route,
      request,
      state: "running",
      send: (item) => job.state !== "cancelled" && listeners?.onItem?.(item),
      answer: (answer) => end(() => resolve(answer)),
      fail: (message) => end(() => reject(new Error(message))),
    };
    cancel = () => {
      job.state = "cancelled";
      reject(CANCELLED);
    };
    jobs.push(job);
  });
  return { ended, stop: () => (job.state = "stopping"), cancel: () => cancel() };
}

export const ask = (route: string, request: Job["request"]) => stream(route, request).ended;
