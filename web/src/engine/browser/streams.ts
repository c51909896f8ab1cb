// A streaming job in one worker.
import { parseAnswer, stringifyJson } from "../json";
import type { EndOf, LineOf, RequestOf, StreamRoute } from "../routes";
import type { Caller } from "../transport";
import { dispatch, errorOf } from "./dispatch";

export async function streamInWorker<R extends StreamRoute>(
  route: R,
  request: RequestOf<R>,
  caller: Caller<R>,
  memory?: number,
): Promise<EndOf<R>> {
  // What stands in for the job's own end if its worker is terminated.
  let checkpoint: object = "resume" in request && request.resume ? { resume: request.resume } : {};
  const onLine = (text: string): void => {
    const line = parseAnswer<LineOf<R> & { event: string }>(text);
    const event: string = line.event;
    if (event === "checkpoint") checkpoint = line;
    // Resuming from before a solution would list it twice.
    if (event === "solution") checkpoint = {};
    caller.onLine(line);
  };
  const stop = AbortSignal.any([caller.stop, caller.cancel]);
  const result = await dispatch("stream", route, request, { memory, stop, onLine });
  if (result.type === "answer") return parseAnswer(result.text);
  if (result.type !== "abandoned") throw errorOf(result);
  return parseAnswer(stringifyJson({ ...checkpoint, event: "end", status: "stopped" }));
}
