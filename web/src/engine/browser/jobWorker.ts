// The page's end of one worker.
import { JobError } from "../error";
import { whenAborted } from "../transport";
import { MIB, TABLE_MEMORY } from "./device";
import type { Order, Outcome, Report } from "./protocol";
import { newRunningUrl } from "./stopping";
import { forgetTable, keepTable } from "./tables";

/** Jobs notice a stop at once, but writing the largest checkpoint takes seconds. */
const PATIENCE_MILLISECONDS = 5000;
/** A module never gives memory back, so a worker that has this much beside its tables is replaced. */
const MOST_IDLE_BYTES = 192 * MIB;

export interface Job {
  route: string;
  request: string;
  memory: number;
  /** Kept tables that the job may need, by name. */
  tables: Map<string, Blob>;
  stop: AbortSignal | undefined;
  onLine?: (text: string) => void;
}

/** A job is `abandoned` if it was stopped before it began, or did not answer a stop in time. */
export type Result = Outcome | { type: "abandoned" };

export function notFetched(): JobError {
  const advice = "Check the connection, and reload the page if that does not help; your work is kept.";
  return new JobError("unreachable", `A part of Cubewright could not be fetched. ${advice}`);
}

export class JobWorker {
  isReusable = true;
  private readonly worker = new Worker(new URL("worker.ts", import.meta.url), { type: "module" });
  private readonly module: WebAssembly.Module;
  /** The sizes of the tables in its memory, by name. */
  private readonly tables = new Map<string, number>();

  constructor(module: WebAssembly.Module) {
    this.module = module;
  }

  async run(job: Job): Promise<Result> {
    const runningUrl = newRunningUrl();
    const listening = new AbortController();
    const { signal } = listening;
    try {
      return await new Promise<Result>((resolve, reject) => {
        const onReport = ({ data: report }: MessageEvent<Report>): void => {
          if (report.type === "line") job.onLine?.(report.text);
          else if (report.type === "done") resolve(this.finish(report.outcome, report.memoryBytes));
          else this.changeTable(report);
        };
        const onFailure = (): void => {
          this.isReusable = false;
          reject(notFetched());
        };
        const abandon = (): void => {
          if (signal.aborted) return;
          this.isReusable = false;
          resolve({ type: "abandoned" });
        };
        this.worker.addEventListener("message", onReport, { signal });
        this.worker.addEventListener("error", onFailure, { signal });
        // oxlint-disable-next-line unicorn/require-post-message-target-origin
        this.worker.postMessage(this.order(job, runningUrl));
        whenAborted(job.stop, () => {
          URL.revokeObjectURL(runningUrl);
          setTimeout(abandon, PATIENCE_MILLISECONDS);
        });
      });
    } finally {
      listening.abort();
      URL.revokeObjectURL(runningUrl);
    }
  }

  terminate(): void {
    this.worker.terminate();
  }

  private order({ route, request, memory, tables }: Job, runningUrl: string): Order {
    const lacking = new Map([...tables].filter(([name]) => !this.tables.has(name)));
    for (const [name, table] of lacking) this.tables.set(name, table.size);
    return { module: this.module, route, request, memory, tableMemory: TABLE_MEMORY, tables: lacking, runningUrl };
  }

  private changeTable(report: Extract<Report, { name: string }>): void {
    if (report.type === "table") {
      this.tables.set(report.name, report.table.size);
      void keepTable(report.name, report.table);
    } else {
      this.tables.delete(report.name);
      void forgetTable(report.name);
    }
  }

  private finish(outcome: Outcome, memoryBytes: number): Outcome {
    let spareBytes = memoryBytes;
    for (const bytes of this.tables.values()) spareBytes -= bytes;
    const hasTrapped = outcome.type === "out-of-memory" || outcome.type === "crash";
    if (hasTrapped || spareBytes > MOST_IDLE_BYTES) this.isReusable = false;
    return outcome;
  }
}
