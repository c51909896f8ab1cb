// Workers of one module, which start when they are needed and stay for the next job.
import { whenAborted } from "../transport";
import { JobWorker, type Job, type Result } from "./jobWorker";

const MOST_IDLE_WORKERS = 2;

export class Pool {
  private readonly loadModule: () => Promise<WebAssembly.Module>;
  private freePlaces: number;
  private readonly waiting: (() => void)[] = [];
  /** The last is taken first, since it has the tables and the warm code of the latest job. */
  private readonly idle: JobWorker[] = [];

  /** Jobs beyond `mostJobs` at once wait their turn. */
  constructor(loadModule: () => Promise<WebAssembly.Module>, mostJobs: number) {
    this.loadModule = loadModule;
    this.freePlaces = mostJobs;
  }

  /** Runs a job once `prepared` has given it. Until a worker has it, a stop abandons it at once. */
  run(prepared: Promise<Omit<Job, "stop">>, stop: AbortSignal | undefined): Promise<Result> {
    return new Promise((resolve, reject) => {
      let hasBegun = false;
      whenAborted(stop, () => {
        if (!hasBegun) resolve({ type: "abandoned" });
      });
      const inTurn = async (): Promise<Result> => {
        const [job, module] = await Promise.all([prepared, this.loadModule()]);
        await this.takePlace();
        try {
          if (stop?.aborted) return { type: "abandoned" };
          hasBegun = true;
          return await this.runInWorker({ ...job, stop }, module);
        } finally {
          this.leavePlace();
        }
      };
      inTurn().then(resolve, reject);
    });
  }

  /** Frees the idle workers' memory, with the tables in it. */
  retireIdle(): void {
    for (const worker of this.idle.splice(0)) worker.terminate();
  }

  private async runInWorker(job: Job, module: WebAssembly.Module): Promise<Result> {
    const worker = this.idle.pop() ?? new JobWorker(module);
    try {
      return await worker.run(job);
    } finally {
      if (worker.isReusable) this.idle.push(worker);
      else worker.terminate();
      if (this.idle.length > MOST_IDLE_WORKERS) this.idle.shift()?.terminate();
    }
  }

  private async takePlace(): Promise<void> {
    if (this.freePlaces > 0) this.freePlaces -= 1;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
  }

  private leavePlace(): void {
    const next = this.waiting.shift();
    if (next) next();
    else this.freePlaces += 1;
  }
}
