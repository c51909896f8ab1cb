// The messages between the page and a worker.

/** One job for a worker. */
export interface Order {
  module: WebAssembly.Module;
  route: string;
  /** Its JSON. */
  request: string;
  /** Bytes for the job, and for the optimal method's table. */
  memory: number;
  tableMemory: number;
  /** Kept tables that the job may need and the worker lacks, by name. */
  tables: Map<string, Blob>;
  /** The page revokes this address to stop the job. */
  runningUrl: string;
}

/** The last message of a job. Its texts are JSON, but for a crash's. A job is `elsewhere` if the module lacks it. */
export type Outcome =
  | { type: "answer"; text: string }
  | { type: "file"; file: Blob }
  | { type: "error"; text: string }
  | { type: "elsewhere" }
  | { type: "out-of-memory" }
  | { type: "crash"; text: string };

export type Report =
  | { type: "line"; text: string }
  | { type: "table"; name: string; table: Blob }
  | { type: "table-gone"; name: string }
  | { type: "done"; outcome: Outcome; memoryBytes: number };
