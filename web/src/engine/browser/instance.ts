// The worker's side of all that passes to and from the module. The other is crates/cubewright-wasm/src/host.rs.
import type { Order, Outcome, Report } from "./protocol";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

interface Exports extends WebAssembly.Exports {
  memory: WebAssembly.Memory;
  run_job: () => void;
  import_table: () => number;
}

/** In the order of their numbers. */
const MESSAGES = ["line", "answer", "error", "label", "file", "table", "table-gone", "panic", "elsewhere"] as const;
/** A table is read in parts, so that it is never in memory twice. */
const MOST_BYTES_AT_ONCE = 16 << 20;

/** A module with its memory. After a trap it must not be used again. */
export class Instance {
  private readonly exports: Exports;
  private readonly report: (report: Report) => void;
  /** What the module has yet to read in this call. */
  private input: Blob | Uint8Array = new Uint8Array();
  private shouldStop = (): boolean => false;
  private label = "";
  private outcome: Outcome | undefined;

  constructor(module: WebAssembly.Module, report: (report: Report) => void) {
    // Addresses and lengths arrive as signed numbers.
    const buffer = (address: number, length: number) =>
      new Uint8Array(this.exports.memory.buffer, address >>> 0, length >>> 0);
    const host = {
      read: (address: number, capacity: number) => this.read(buffer(address, capacity)),
      send: (message: number, address: number, length: number) => this.receive(message, buffer(address, length)),
      milliseconds: () => performance.now(),
      is_stop_asked: () => this.shouldStop(),
    };
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion
    this.exports = new WebAssembly.Instance(module, { host }).exports as Exports;
    this.report = report;
  }

  get memoryBytes(): number {
    return this.exports.memory.buffer.byteLength;
  }

  run(order: Order, shouldStop: () => boolean): Outcome {
    this.shouldStop = shouldStop;
    this.outcome = undefined;
    try {
      for (const [name, table] of order.tables) {
        this.input = table;
        if (!this.exports.import_table()) this.report({ type: "table-gone", name });
      }
      const [entropy] = crypto.getRandomValues(new BigUint64Array(1));
      const limits = `"memory":${order.memory},"table_memory":${order.tableMemory}`;
      const header = `{"route":${JSON.stringify(order.route)},${limits},"entropy":${entropy}}`;
      this.input = new TextEncoder().encode(`${header}\n${order.request}`);
      this.exports.run_job();
    } catch {
      // A panic has said so by now. Only a refused allocation or a full stack traps without a word.
      this.outcome ??= { type: "out-of-memory" };
    }
    return this.outcome ?? { type: "crash", text: "the job gave no answer" };
  }

  private read(buffer: Uint8Array): number {
    const length = Math.min(buffer.length, MOST_BYTES_AT_ONCE);
    const part = this.input instanceof Blob ? bytesOf(this.input.slice(0, length)) : this.input.subarray(0, length);
    this.input = this.input instanceof Blob ? this.input.slice(length) : this.input.subarray(length);
    buffer.set(part);
    return part.length;
  }

  private receive(message: number, bytes: Uint8Array<ArrayBuffer>): void {
    const type = MESSAGES[message];
    if (type === "file") this.outcome = { type, file: new Blob([bytes], { type: this.label }) };
    else if (type === "elsewhere") this.outcome = { type };
    else if (type === "table") this.report({ type, name: this.label, table: new Blob([bytes]) });
    else {
      const text = new TextDecoder().decode(bytes);
      if (type === "line") this.report({ type, text });
      else if (type === "label") this.label = text;
      else if (type === "table-gone") this.report({ type, name: text });
      else this.outcome = { type: type === "answer" || type === "error" ? type : "crash", text };
    }
  }
}

/** A kept table that cannot be read ends early, so the module refuses it. */
function bytesOf(blob: Blob): Uint8Array {
  try {
    return new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));
  } catch {
    return new Uint8Array();
  }
}
