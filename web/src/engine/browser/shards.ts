// The shards of a count, each in a worker of its own, which look like one job from outside.
import * as v from "valibot";
import { parseAnswer, parseJson, stringifyJson } from "../json";
import type { AnswerOf, Count, EndOf, LineOf, Progress, RequestOf } from "../routes";
import type { Caller } from "../transport";
import { JOB_MEMORY } from "./device";
import { dispatch, errorOf } from "./dispatch";
import { streamInWorker } from "./streams";

type End = EndOf<"pack/count">;

const PROGRESS_SECONDS = 0.2;
/** Just under the interval of each shard's own checkpoints. */
const CHECKPOINT_SECONDS = 1.9;

const ExactCount = v.union([v.pipe(v.number(), v.safeInteger()), v.bigint()]);
/** A shard's last checkpoint, if it has sent one, and its counts by then. */
const Shard = v.object({
  resume: v.optional(v.string()),
  distinct: ExactCount,
  total: ExactCount,
  separable: v.nullish(ExactCount),
  max_level: v.nullish(v.number()),
});
type Shard = v.InferOutput<typeof Shard>;
/** The `resume` of a count in shards. Users have it stored, so every later release must read it. */
const Saved = v.object({ shards: v.pipe(v.array(Shard), v.nonEmpty()) });

export function freshShards(count: number): Shard[] {
  return Array.from({ length: count }, () => ({ distinct: 0, total: 0 }));
}

/** Nothing for any other text, which the job itself reads or refuses. */
export function savedShards(resume: string | null | undefined): Shard[] | undefined {
  try {
    return v.parse(Saved, parseJson(resume ?? "")).shards;
  } catch {
    return undefined;
  }
}

/** `earlier` is the last progress of the same count in one worker, which the shards will catch up with. */
export async function countInShards(
  request: RequestOf<"pack/count">,
  shards: Shard[],
  caller: Caller<"pack/count">,
  earlier?: Progress,
): Promise<End> {
  const whole = new WholeCount(shards, request, caller.onLine, earlier);
  const failing = new AbortController();
  const stop = AbortSignal.any([caller.stop, failing.signal]);
  const memory = Math.floor(JOB_MEMORY / shards.length);

  const countShard = async ({ resume }: Shard, index: number): Promise<End> => {
    const part = { ...request, shard: `${index + 1}/${shards.length}`, resume };
    const onLine = (line: LineOf<"pack/count">): void => whole.hear(index, line);
    try {
      const end = await streamInWorker("pack/count", part, { onLine, stop, cancel: caller.cancel }, memory);
      whole.end(index, end);
      if (end.status !== "finished") failing.abort();
      return end;
    } catch (error) {
      failing.abort();
      throw error;
    }
  };
  const counting = shards.map(countShard);
  // The others stop after an error, and no line of theirs may follow it.
  await Promise.allSettled(counting);
  const statuses = (await Promise.all(counting)).map((end) => end.status);

  if (statuses.every((status) => status === "finished")) return { status: "finished", ...(await merge(whole.shards)) };
  const limit = statuses.find((status) => status === "memory-limit" || status === "time-limit");
  return { status: limit ?? "stopped", ...whole.checkpoint() };
}

async function merge(shards: Shard[]): Promise<AnswerOf<"pack/merge">> {
  const checkpoints = shards.map((shard, index) => ({ name: `shard ${index + 1}`, text: shard.resume }));
  const result = await dispatch("json", "pack/merge", { checkpoints }, {});
  if (result.type !== "answer") throw errorOf(result);
  return parseAnswer(result.text);
}

function sum(counts: (Count | null | undefined)[]): Count {
  let total = 0n;
  for (const count of counts) total += BigInt(count ?? 0);
  return total > Number.MAX_SAFE_INTEGER ? total : Number(total);
}

/** Adds up what the shards report, and passes it on as often as one job would. */
class WholeCount {
  readonly shards: Shard[];
  private readonly request: RequestOf<"pack/count">;
  private readonly send: (line: LineOf<"pack/count">) => void;
  private readonly earlier: Progress | undefined;
  private readonly began = performance.now();
  private readonly progress: Pick<Progress, "fraction" | "found">[];
  private nextProgress = 0;
  private nextCheckpoint = 0;

  constructor(
    shards: Shard[],
    request: RequestOf<"pack/count">,
    send: (line: LineOf<"pack/count">) => void,
    earlier: Progress | undefined,
  ) {
    this.shards = [...shards];
    this.request = request;
    this.send = send;
    this.earlier = earlier;
    this.progress = shards.map((shard) => ({ fraction: null, found: shard.distinct }));
  }

  hear(index: number, line: LineOf<"pack/count">): void {
    const seconds = (performance.now() - this.began) / 1000;
    if (line.event === "progress") {
      if (line.found !== null) this.progress[index] = line;
      if (seconds < this.nextProgress) return;
      this.nextProgress = seconds + PROGRESS_SECONDS;
      this.send({ event: "progress", ...this.wholeProgress(seconds) });
    } else if (line.event === "checkpoint") {
      this.shards[index] = v.parse(Shard, line);
      if (seconds < this.nextCheckpoint || this.shards.some((shard) => !shard.resume)) return;
      this.nextCheckpoint = seconds + CHECKPOINT_SECONDS;
      this.send({ event: "checkpoint", ...this.checkpoint() });
    } else if (index === 0) {
      // Every shard has the same notes.
      this.send(line);
    }
  }

  end(index: number, end: End): void {
    // A worker that was terminated before its first checkpoint has no counts.
    if (end.distinct === undefined) return;
    this.shards[index] = v.parse(Shard, { ...end, resume: end.checkpoint ?? end.resume });
    if (end.status === "finished") this.progress[index] = { fraction: 1, found: end.distinct };
  }

  checkpoint() {
    const { shards } = this;
    const apart = {
      separable: sum(shards.map((shard) => shard.separable)),
      max_level: Math.max(...shards.map((shard) => shard.max_level ?? 0)),
    };
    return {
      distinct: sum(shards.map((shard) => shard.distinct)),
      total: sum(shards.map((shard) => shard.total)),
      complete: false,
      ...(this.request.disassemble && apart),
      resume: stringifyJson({ shards }),
    };
  }

  private wholeProgress(seconds: number): Progress {
    // The count ends with its slowest shard.
    const fractions = this.progress.map((progress) => progress.fraction);
    const fraction = fractions.every((each) => each !== null) ? Math.min(...fractions) : null;
    const found = sum(this.progress.map((progress) => progress.found));
    const foundEarlier = this.earlier?.found ?? 0;
    return {
      seconds: seconds + (this.earlier?.seconds ?? 0),
      task: "counting",
      detail: "",
      fraction,
      found: found > foundEarlier ? found : foundEarlier,
    };
  }
}
