// A count on all cores. It begins in one worker, and begins again as shards once that is clearly quicker.
import type { EndOf, LineOf, Progress, RequestOf } from "../routes";
import type { Caller } from "../transport";
import { CORES } from "./device";
import { countInShards, freshShards, savedShards } from "./shards";
import { streamInWorker } from "./streams";

/** Starting workers and splitting the search take about this long. */
const SPLITTING_SECONDS = 0.3;
/** The share of the time that shards must promise to save, since the estimate is rough. */
const LEAST_SAVING = 0.15;

export async function count(
  request: RequestOf<"pack/count">,
  caller: Caller<"pack/count">,
): Promise<EndOf<"pack/count">> {
  const saved = savedShards(request.resume);
  if (saved) return countInShards(request, saved, caller);
  // What is left of a whole search cannot be split.
  if (request.resume || request.shard || CORES === 1) return streamInWorker("pack/count", request, caller);

  const alone = new AbortController();
  return new Promise((resolve, reject) => {
    let treeBegan: number | undefined;
    const onLine = (line: LineOf<"pack/count">): void => {
      if (alone.signal.aborted) return;
      caller.onLine(line);
      // Until the job reports what it has found, it plans or counts over a frontier, which shards cannot share.
      if (line.event !== "progress" || line.found === null || caller.stop.aborted) return;
      treeBegan ??= line.seconds;
      if (!isWorthSplitting(line, treeBegan)) return;
      alone.abort();
      countInShards(request, freshShards(CORES), caller, line).then(resolve, reject);
    };
    const cancel = AbortSignal.any([caller.cancel, alone.signal]);
    const counting = streamInWorker("pack/count", request, { onLine, stop: caller.stop, cancel });
    const settle = (): void => {
      if (!alone.signal.aborted) resolve(counting);
    };
    counting.then(settle, settle);
  });
}

/** Each shard repeats the planning, and the shards together repeat what has been searched. */
function isWorthSplitting({ seconds, fraction }: Progress, treeBegan: number): boolean {
  const searched = seconds - treeBegan;
  if (searched === 0) return false;
  const whole = searched / Math.max(fraction ?? 0, Number.EPSILON);
  const inShards = SPLITTING_SECONDS + treeBegan + whole / CORES;
  return inShards < (whole - searched) * (1 - LEAST_SAVING);
}
