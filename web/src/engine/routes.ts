// The request and the answer of each route. `npm run types` generates the two modules from docs/schema.
import type * as Answers from "../../generated/answers";
import type * as Requests from "../../generated/requests";

export type { Answers, Requests };

type Routes = Answers.Answers["routes"];
type RoutesWith<Key extends string> = { [R in Route]: Key extends keyof Routes[R] ? R : never }[Route];
type CommonEvent<Name> = Extract<Answers.CommonEvent, { event: Name }>;

export type Route = keyof Routes;
export type JsonRoute = RoutesWith<"json">;
export type FileRoute = RoutesWith<"file">;
export type StreamRoute = RoutesWith<"end">;

export type RequestOf<R extends Route> = Requests.Requests[R];
export type AnswerOf<R extends JsonRoute> = Routes[R]["json"];
export type ItemOf<R extends StreamRoute> = Extract<Routes[R]["item"], { event: string }>;

/** A job with no answer beyond its items has `null` for one, which adds nothing to its end. */
type Ending<R extends StreamRoute> = Routes[R]["end"] extends null ? object : Routes[R]["end"];

export type EndOf<R extends StreamRoute> =
  | ({ status: "finished" } & Ending<R>)
  | ({ status: Exclude<Answers.Status, "finished"> } & Partial<Ending<R>> & Answers.CutShort);

/** A line of a stream between its start and its end. */
export type LineOf<R extends StreamRoute> = ItemOf<R> | CommonEvent<"progress" | "note">;

export type Count = Answers.Count;
export type Progress = Omit<CommonEvent<"progress">, "event">;
export type Note = Omit<CommonEvent<"note">, "event">;
export type ErrorKind = Answers.ErrorKind;
export type Remedy = Answers.Remedy;
