// Solving and counting.
import { computed } from "@preact/signals";
import * as v from "valibot";
import { BATCH, extended } from "../core/browsing";
import { Search } from "../core/search";
import { onChange } from "../core/timing";
import { type EndOf, stream } from "../engine";
import { player } from "./building";
import { Solution, type TilesState } from "./saved";
import { documents, question, solution, store } from "./state";

export const search = new Search();

/** Changes when the searches are no longer about what is shown. */
export const subject = computed(() => ({ question: question.value, switches: documents.switches.value }));
onChange(subject, () => search.cancel());

function verdictOf({ reason, fixes = [] }: EndOf<"tiles/count">): TilesState["impossible"] {
  return reason ? { reason, fixes } : null;
}

/** A cube's solutions are listed at once. A larger shape's come one at first, since each can take a while. */
export async function solve(): Promise<void> {
  const listed = store.now.found.kept.length + store.now.found.dropped;
  const limit = question.value.shape.length === 1 ? listed + BATCH : 2 * listed + 1;
  store.adjust({ drawing: false });
  const end = await search.run("tiles/solve", { puzzle: question.value, limit }, (item) => {
    const isFirst = solution.value === undefined;
    store.record({ found: extended(store.now.found, [v.parse(Solution, item)]) });
    if (isFirst) player.play(1);
  });
  if (end) store.record({ found: { ...store.now.found, complete: end.complete ?? false }, impossible: verdictOf(end) });
}

export async function count(): Promise<void> {
  store.record({ isCounting: true });
  const end = await search.run("tiles/count", { puzzle: question.value });
  if (end || search.error.value) store.record({ isCounting: false });
  if (end?.complete === undefined) return;
  const counts = { distinct: `${end.distinct}`, total: `${end.total}`, complete: end.complete };
  // A count starts again each time, and one that was stopped sooner says less.
  const before = store.now.counts;
  if (before && !end.complete && BigInt(before.total) >= BigInt(counts.total)) return;
  store.record(end.complete ? { counts, impossible: verdictOf(end) } : { counts });
}

/** Why the pieces make no cube whichever way up they lie, if they make neither that nor the shape that is shown. */
export async function whyNoCube(): Promise<string | undefined> {
  if (solution.value) return undefined;
  const end = await stream("tiles/solve", { puzzle: { pieces: question.value.pieces, flip: true } }).ended;
  return end.reason ?? undefined;
}
