// Jobs as requests to `cubewright serve`. docs/api.md describes them.
import { JobError } from "./error";
import { parseAnswer, stringifyJson } from "./json";
import type { Answers, EndOf, LineOf, RequestOf, StreamRoute } from "./routes";
import { whenAborted, type Caller, type Transport } from "./transport";

type Framing = Extract<Answers.CommonEvent, { event: "start" | "error" }> | { event: "end" | "other" };

function unreachable(): JobError {
  return new JobError(
    "unreachable",
    "Cubewright is not answering. Start it again with “cubewright serve”; your work is kept.",
  );
}

/** Waits for a step of a request, which fails if the connection does. */
async function connected<T>(step: Promise<T>, cancel?: AbortSignal): Promise<T> {
  try {
    return await step;
  } catch {
    cancel?.throwIfAborted();
    throw unreachable();
  }
}

async function post(route: string, request: unknown, cancel?: AbortSignal): Promise<Response> {
  const headers = { "content-type": "application/json" };
  const sending = fetch(`api/${route}`, { method: "POST", headers, body: stringifyJson(request), signal: cancel });
  const response = await connected(sending, cancel);
  if (response.ok) return response;
  // Any other refusal comes from something in between, such as a proxy.
  if (response.headers.get("content-type") !== "application/json") throw unreachable();
  throw JobError.from(parseAnswer(await connected(response.text(), cancel)));
}

async function* lines(response: Response, cancel: AbortSignal): AsyncGenerator<string> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  if (!reader) return;
  let unfinished = "";
  for (;;) {
    const chunk = await connected(reader.read(), cancel);
    if (chunk.done) return;
    const [first = "", ...others] = chunk.value.split("\n");
    const finished = [unfinished + first, ...others];
    unfinished = finished.pop() ?? "";
    yield* finished;
  }
}

async function stream<R extends StreamRoute>(route: R, request: RequestOf<R>, caller: Caller<R>): Promise<EndOf<R>> {
  const response = await post(route, request, caller.cancel);
  for await (const text of lines(response, caller.cancel)) {
    const line = parseAnswer<Framing & LineOf<R> & EndOf<R>>(text);
    const framing: Framing = line;
    if (framing.event === "end") return line;
    if (framing.event === "error") throw JobError.from(framing);
    if (framing.event === "start") {
      // If the server has gone, the stream itself says so.
      whenAborted(caller.stop, () => void post("stop", { id: framing.id }).catch(() => {}));
    } else {
      caller.onLine(line);
    }
  }
  throw unreachable();
}

export const transport: Transport = {
  kind: "server",
  async ask(route, request, cancel) {
    const response = await post(route, request, cancel);
    return parseAnswer(await connected(response.text(), cancel));
  },
  async askFile(route, request, cancel) {
    const response = await post(route, request, cancel);
    return connected(response.blob(), cancel);
  },
  stream,
  // The server has its tables sooner than anyone can press Solve.
  prepareCubeSolver() {},
};
