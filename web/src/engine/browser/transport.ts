// Jobs in this browser's own workers. docs/site.md describes how.
import { parseAnswer } from "../json";
import type { AnswerOf, EndOf, JsonRoute, RequestOf, StreamRoute } from "../routes";
import type { Caller, Transport } from "../transport";
import { count } from "./count";
import { dispatch, errorOf, warmCubeSolver } from "./dispatch";
import { installForOfflineUse } from "./offline";
import { streamInWorker } from "./streams";
import { correctEstimate, correctOffer } from "./times";

type Streamer<R extends StreamRoute> = (request: RequestOf<R>, caller: Caller<R>) => Promise<EndOf<R>>;
type Correction<R extends JsonRoute> = (answer: AnswerOf<R>) => Promise<void>;

/** The streams that are more than a job in one worker. */
const STREAMERS: { [R in StreamRoute]?: Streamer<R> } = {
  "pack/count": count,
  async "pack/estimate"(request, caller) {
    const end = await streamInWorker("pack/estimate", request, caller);
    if (end.status === "finished" && !request.shard) correctEstimate(end);
    return end;
  },
  async "rubik/solve"(request, caller) {
    const end = await streamInWorker("rubik/solve", request, caller);
    if (end.needs_table) await correctOffer(end.needs_table);
    return end;
  },
};

const CORRECTIONS: { [R in JsonRoute]?: Correction<R> } = { "rubik/tables/offer": correctOffer };

export const transport: Transport = {
  kind: "browser",
  async ask<R extends JsonRoute>(route: R, request: RequestOf<R>, stop?: AbortSignal) {
    const result = await dispatch("json", route, request, { stop });
    if (result.type !== "answer") throw errorOf(result);
    const answer = parseAnswer<AnswerOf<R>>(result.text);
    await CORRECTIONS[route]?.(answer);
    return answer;
  },
  async askFile(route, request, stop) {
    const result = await dispatch("file", route, request, { stop });
    if (result.type !== "file") throw errorOf(result);
    return result.file;
  },
  stream: (route, request, caller) => STREAMERS[route]?.(request, caller) ?? streamInWorker(route, request, caller),
  prepareCubeSolver: warmCubeSolver,
};

void installForOfflineUse();
