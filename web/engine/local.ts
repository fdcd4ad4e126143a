// Runs the model in a worker, and replaces a worker that fails, hangs or dies.
import type { MarkingOptions, ModelInfo, Result } from "../../wasm/types.ts";
import type { Engine, Outcome } from "./engine.ts";
import type { WorkerAlive, WorkerReply, WorkerRequest, WorkerSetup } from "./protocol.ts";

const hangMs = 30_000;
const hangMsPerUnit = 1;
const longestBackOffMs = 60_000;
const crashesBeforeSkipping = 2;
const maxRememberedTexts = 100;

const skipped: Outcome = {
  skipped: "the engine crashed or hung on this text twice",
  toxic: false,
  toxicity: 0,
  supported: true,
  labels: {},
  spans: [],
};

interface LocalOptions {
  /** Waits out the back-off after a crash, where other callers are refused and ask again. */
  patient?: boolean;
}

/** One worker, from its start to its end. */
class Session {
  readonly #worker: Worker;
  readonly model: Promise<ModelInfo>;
  #settle: ((reply: WorkerReply) => void) | undefined;
  ended = false;

  constructor(worker: Worker, setup: WorkerSetup) {
    this.#worker = worker;
    this.#worker.onmessage = ({ data }: MessageEvent<WorkerReply | WorkerAlive>) => {
      if ("lock" in data) void navigator.locks.request(data.lock, () => this.end("The engine stopped"));
      else this.#settle?.(data);
    };
    this.#worker.onerror = (event) => this.end(event.message || "The engine's worker.js did not load");
    this.model = this.#call<ModelInfo>({ setup });
  }

  async detect(text: string, options: MarkingOptions): Promise<Result> {
    const limitMs = hangMs + hangMsPerUnit * text.length;
    const watchdog = setTimeout(() => this.end("The engine stopped answering"), limitMs);
    return this.#call<Result>({ text, options }).finally(() => clearTimeout(watchdog));
  }

  end(error: string): void {
    this.ended = true;
    this.#worker.terminate();
    this.#settle?.({ error });
  }

  #call<Value>(request: WorkerRequest): Promise<Value> {
    return new Promise((resolve, reject) => {
      this.#settle = (reply) => {
        this.#settle = undefined;
        if ("value" in reply) return resolve(reply.value as Value);
        if ("refusal" in reply) return reject(new Error(reply.refusal));
        // After a trap, nothing in the worker's memory can be trusted.
        this.end(reply.error);
        reject(new Error(reply.error));
      };
      this.#worker.postMessage(request);
    });
  }
}

export class LocalEngine implements Engine {
  readonly #startWorker: () => Worker;
  readonly #setup: WorkerSetup;
  readonly #patient: boolean;
  readonly #crashes = new Map<string, number>();
  #session: Session | undefined;
  #turn: Promise<unknown> = Promise.resolve();
  #failures = 0;
  #failure: { error: unknown; until: number } | undefined;

  constructor(startWorker: () => Worker, setup: WorkerSetup = {}, { patient = false }: LocalOptions = {}) {
    this.#startWorker = startWorker;
    this.#setup = setup;
    this.#patient = patient;
  }

  /** Starts the worker unless it runs. Rejects when the model fails on a trial text, which `detect` would skip. */
  load(trialTexts: string[] = []): Promise<ModelInfo> {
    return this.#inTurn(async () => {
      const session = await this.#ready();
      for (const text of trialTexts) await session.detect(text, {});
      return session.model;
    });
  }

  detect(texts: string[], options: MarkingOptions): Promise<Outcome[]> {
    return this.#inTurn(async () => {
      if (texts.length === 0) await this.#ready();
      const results: Outcome[] = [];
      for (const text of texts) results.push(await this.#detectOne(text, options));
      return results;
    });
  }

  /** Frees the model once the requests before it are answered. */
  stop(): Promise<void> {
    return this.#inTurn(async () => this.#session?.end("The engine was stopped"));
  }

  #inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const done = this.#turn.then(work);
    this.#turn = done.catch(() => undefined);
    return done;
  }

  async #detectOne(text: string, options: MarkingOptions): Promise<Outcome> {
    for (let crashes = this.#crashes.get(text) ?? 0; crashes < crashesBeforeSkipping; ) {
      const session = await this.#ready();
      try {
        const result = await session.detect(text, options);
        this.#failures = 0;
        return result;
      } catch (error) {
        if (!session.ended) throw error;
        if (this.#crashes.size >= maxRememberedTexts) this.#crashes.clear();
        this.#crashes.set(text, ++crashes);
        const delay = this.#backOff(error);
        if (!this.#patient) continue;
        await new Promise((resolve) => setTimeout(resolve, delay));
        this.#failure = undefined;
      }
    }
    return skipped;
  }

  async #ready(): Promise<Session> {
    if (this.#session && !this.#session.ended) return this.#session;
    if (this.#failure && performance.now() < this.#failure.until) throw this.#failure.error;
    try {
      this.#session = new Session(this.#startWorker(), this.#setup);
      await this.#session.model;
      return this.#session;
    } catch (error) {
      this.#backOff(error);
      throw error;
    }
  }

  /** The first restart is immediate, and each further one waits twice as long. */
  #backOff(error: unknown): number {
    const delay = Math.min(500 * (2 ** this.#failures++ - 1), longestBackOffMs);
    this.#failure = { error, until: performance.now() + delay };
    return delay;
  }
}
