// The JavaScript half of bindings.cpp. It moves bytes; every decision is made in shared/.
import { OptionError } from "./errors.ts";
import type { ModelInfo, Result } from "./types.ts";

export interface Member {
  tokenizer: string;
  weights: string;
  graph: string;
}

export interface Manifest extends ModelInfo {
  members: Member[];
}

/** The address of a job in the module's memory. */
type Job = number;

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  argument(index: number, size: number): number;
  reply_data(): number;
  reply_size(): number;
  max_text_bytes(): number;
  set_manifest(): number;
  check_file(bytes: number): number;
  check_graph(): number;
  add_tokenizer(): number;
  set_options(): number;
  start_job(): Job;
  next_request(job: Job): number;
  accept_outputs(job: Job): number;
  job_result(job: Job): number;
  free_job(job: Job): void;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

// All that the module asks of its host: shared/ does no I/O.
const imports = {
  env: { emscripten_notify_memory_growth: (): void => {} },
  wasi_snapshot_preview1: {
    proc_exit: (): never => {
      throw new Error("barb.wasm has stopped");
    },
  },
};

export class Core {
  readonly #exports: Exports;
  #options = "{}";

  static async load(binary: Uint8Array<ArrayBuffer>): Promise<Core> {
    const { instance } = await WebAssembly.instantiate(binary, imports);
    const exports = instance.exports as unknown as Exports;
    exports._initialize();
    return new Core(exports);
  }

  private constructor(exports: Exports) {
    this.#exports = exports;
  }

  setManifest(json: Uint8Array): Manifest {
    this.#pass(json);
    this.#check(this.#exports.set_manifest());
    return JSON.parse(decoder.decode(this.#reply()));
  }

  checkFile(name: string, bytes: number, sha256: string): void {
    this.#pass(encoder.encode(name), encoder.encode(sha256));
    this.#check(this.#exports.check_file(bytes));
  }

  checkGraph(member: Member, graph: Uint8Array): void {
    this.#pass(encoder.encode(member.graph), graph, encoder.encode(member.weights));
    this.#check(this.#exports.check_graph());
  }

  addTokenizer(json: Uint8Array): void {
    this.#pass(json);
    this.#check(this.#exports.add_tokenizer());
  }

  /** For the jobs that start from now on. */
  setOptions(json: string): void {
    if (json === this.#options) return;
    this.#pass(encoder.encode(json));
    if (this.#exports.set_options() < 0) throw new OptionError(decoder.decode(this.#reply()));
    this.#options = json;
  }

  /** A lone surrogate becomes U+FFFD, which is one code unit too, so offsets hold. */
  start(text: string): Job {
    // One unit past the limit is enough to refuse a text of any size.
    const limit = this.#exports.max_text_bytes();
    const bytes = encoder.encode(text.slice(0, limit + 1));
    if (bytes.length > limit) throw new RangeError(`the text is over the limit of ${limit / 2 ** 20} MiB`);
    this.#pass(bytes);
    return this.#check(this.#exports.start_job());
  }

  next(job: Job): { member: number; ids: Int32Array } | undefined {
    const number = this.#check(this.#exports.next_request(job));
    return number === 0
      ? undefined
      : { member: number - 1, ids: new Int32Array(this.#reply().slice().buffer) };
  }

  accept(job: Job, tokenLogits: Float32Array, postLogits: Float32Array): void {
    this.#pass(tokenLogits, postLogits);
    this.#check(this.#exports.accept_outputs(job));
  }

  result(job: Job): Result {
    this.#check(this.#exports.job_result(job));
    return JSON.parse(decoder.decode(this.#reply()));
  }

  free(job: Job): void {
    this.#exports.free_job(job);
  }

  #pass(...values: ArrayBufferView[]): void {
    values.forEach(({ buffer, byteOffset, byteLength }, index) => {
      // Reserving may grow the memory, which replaces its buffer.
      const address = this.#check(this.#exports.argument(index, byteLength));
      new Uint8Array(this.#exports.memory.buffer).set(
        new Uint8Array(buffer, byteOffset, byteLength),
        address,
      );
    });
  }

  #reply(): Uint8Array {
    const { memory, reply_data, reply_size } = this.#exports;
    return new Uint8Array(memory.buffer, reply_data(), reply_size());
  }

  #check(status: number): number {
    if (status < 0) throw new Error(decoder.decode(this.#reply()));
    return status;
  }
}
