import type { ReadonlySignal } from "@preact/signals";

const SETTLE_MS = 400;

/** Runs `action` soon after `source` changes, at most once for a burst of changes, and before the page goes. */
export function whenSettled(source: ReadonlySignal<unknown>, action: () => void): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const flush = () => {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = undefined;
    action();
  };
  onChange(source, () => (timer ??= setTimeout(flush, SETTLE_MS)));
  addEventListener("pagehide", flush);
  document.addEventListener("visibilitychange", flush);
}

/** Runs `action` whenever `source` changes from now on, until the function returned is called. */
export function onChange(source: ReadonlySignal<unknown>, action: () => void): () => void {
  let last = source.peek();
  return source.subscribe((value) => {
    if (value === last) return;
    last = value;
    action();
  });
}
