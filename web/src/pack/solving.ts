// Solving and counting, with pause and resume.
import { computed } from "@preact/signals";
import * as v from "valibot";
import { BATCH, extended } from "../core/browsing";
import { Search } from "../core/search";
import { onChange } from "../core/timing";
import type { Answers } from "../engine";
import { forJobs, Solution, withPiecesRenamed } from "./puzzle";
import type { Counts } from "./saved";
import { documents, puzzle, setDisassemble, store } from "./state";

/** A count that has run for this long gets an estimate of its whole time. */
const ESTIMATE_AFTER_MS = 1000;

export const search = new Search();
const estimating = new Search();

const disassemble = store.field("disassemble");
const searchedNames = store.field("searchedNames");

/** What the searches are about. A checkpoint holds the pieces' names, so they stay as they were. */
const question = computed(() => {
  const pieces = puzzle.value.pieces.map((piece, index) => ({
    ...piece,
    name: searchedNames.value?.[index] ?? piece.name,
  }));
  return { puzzle: forJobs({ ...puzzle.value, name: "", pieces }), disassemble: disassemble.value };
});

// The state keeps the last checkpoint, so going back to it shows the search as paused.
onChange(
  computed(() => JSON.stringify([documents.switches.value, question.value])),
  () => {
    search.cancel();
    estimating.cancel();
  },
);

const namesIn = ({ pieces }: { pieces: { name: string }[] }) => pieces.map((piece) => piece.name);

function keepResume(kind: "solve" | "count", resume: string | null | undefined): void {
  store.record({ resume: { ...store.now.resume, [kind]: resume ?? undefined } });
}

export async function solve(): Promise<void> {
  const request = { ...question.value, limit: BATCH, resume: store.now.resume.solve };
  store.record({ unfinished: "solve" });
  const end = await search.run("pack/solve", request, (item) => {
    if (item.event === "checkpoint") {
      keepResume("solve", item.resume);
      return;
    }
    const solution = withPiecesRenamed(v.parse(Solution, item), namesIn(request.puzzle), namesIn(puzzle.value));
    store.record({ found: extended(store.now.found, [solution]) });
  });
  if (search.error.value) store.record({ unfinished: null });
  if (end?.complete === undefined) return;
  keepResume("solve", end.resume);
  store.record({
    found: { ...store.now.found, complete: end.complete },
    impossible: end.explanation ?? null,
    unfinished: end.status === "finished" ? null : "solve",
  });
}

export function solveForBuilding(): Promise<void> {
  setDisassemble(true);
  return solve();
}

function countsOf(tally: Partial<Answers.Tally>): Counts {
  return {
    distinct: `${tally.distinct ?? 0}`,
    total: `${tally.total ?? 0}`,
    complete: tally.complete ?? false,
    separable: tally.separable?.toString(),
    max_level: tally.max_level ?? undefined,
  };
}

async function estimate(): Promise<void> {
  if (store.now.estimatedSeconds !== null || !search.isRunning.value || store.now.unfinished !== "count") return;
  const end = await estimating.run("pack/estimate", question.value);
  // A time beyond what JSON can hold comes as null.
  if (end?.status === "finished") store.record({ estimatedSeconds: end.seconds ?? Number.MAX_VALUE });
}

export async function count(): Promise<void> {
  const { resume, countSeconds } = store.now;
  const began = performance.now();
  const keep = (tally: Partial<Answers.Tally> & { resume?: string | null }) => {
    keepResume("count", tally.resume);
    store.record({ counts: countsOf(tally), countSeconds: countSeconds + (performance.now() - began) / 1000 });
  };
  store.record({ unfinished: "count" });
  const timer = setTimeout(() => void estimate(), ESTIMATE_AFTER_MS);
  const end = await search.run("pack/count", { ...question.value, resume: resume.count }, (item) => {
    if (item.event === "checkpoint") keep(item);
  });
  clearTimeout(timer);
  if (search.error.value) store.record({ unfinished: null });
  if (end?.complete === undefined) return;
  keep(end);
  if (!end.complete) return;
  estimating.cancel();
  store.record({ unfinished: null, impossible: end.explanation ?? null });
}
