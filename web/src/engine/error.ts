import type { Answers, ErrorKind, Remedy } from "./routes";

/** Why a job has no answer. */
export class JobError extends Error {
  override readonly name = "JobError";
  /** It is `unreachable` if the server has gone, or if the site's engine could not be fetched. */
  readonly kind: ErrorKind | "unreachable";
  readonly remedy: Remedy | undefined;
  /** All that the job said, such as the faults of a cube. */
  readonly details: Partial<Answers.Error>;

  constructor(kind: ErrorKind | "unreachable", message: string, details: Partial<Answers.Error> = {}) {
    super(message);
    this.kind = kind;
    this.remedy = details.remedy ?? undefined;
    this.details = details;
  }

  static from(details: Answers.Error): JobError {
    return new JobError(details.kind, details.error, details);
  }
}

/** Whether a job ended because its caller cancelled it. */
export function isCancelled(error: unknown): boolean {
  return error instanceof DOMException && error.name === "AbortError";
}
