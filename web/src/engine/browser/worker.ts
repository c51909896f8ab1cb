// A worker's own script: it runs one job at a time, each from beginning to end.
import { Instance } from "./instance";
import type { Order, Report } from "./protocol";
import { isRevoked } from "./stopping";

let instance: Instance | undefined;

function report(message: Report): void {
  // oxlint-disable-next-line unicorn/require-post-message-target-origin
  self.postMessage(message);
}

self.addEventListener("message", ({ data: order }: MessageEvent<Order>) => {
  try {
    instance ??= new Instance(order.module, report);
  } catch (error) {
    const outcome = error instanceof RangeError ? ({ type: "out-of-memory" } as const) : undefined;
    report({ type: "done", outcome: outcome ?? { type: "crash", text: String(error) }, memoryBytes: 0 });
    return;
  }
  const outcome = instance.run(order, () => isRevoked(order.runningUrl));
  report({ type: "done", outcome, memoryBytes: instance.memoryBytes });
});
