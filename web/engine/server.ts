import type { MarkingOptions, Result } from "../../wasm/types.ts";
import { type Engine, messageOf } from "./engine.ts";

const timeoutMs = 5000;
// Keeps a long page's scan under the server's default limit of 100 requests a second.
const requestGapMs = 15;
const maxRetries = 5;
const longestRetryMs = 60_000;

interface ServerOptions {
  key?: string;
  model?: string;
  /** Waits out a few 429s. For a caller that has no other engine to turn to. */
  patient?: boolean;
  /** Once aborted, nothing more is sent, and requests that wait reject. */
  signal?: AbortSignal;
}

/** A `barb serve`, at an address that may have a path. */
export class ServerEngine implements Engine {
  readonly #endpoint: URL;
  readonly #options: ServerOptions;
  #nextRequestAt = 0;

  constructor(address: string | URL, options: ServerOptions = {}) {
    this.#endpoint = new URL("v1/detect", String(address).replace(/\/*$/, "/"));
    this.#options = options;
  }

  async detect(texts: string[], options: MarkingOptions): Promise<Result[]> {
    if (texts.length === 0) return [];
    const { model, patient } = this.#options;
    // JSON would carry a lone surrogate as an escape that is not valid Unicode.
    const wellFormed = texts.map((text) => text.toWellFormed());
    const body = JSON.stringify({ ...options, model, texts: wellFormed, offsets: "utf16" });
    let response = await this.#post(body);
    for (let retry = 0; patient && response.status === 429 && retry < maxRetries; retry++) {
      const seconds = Number(response.headers.get("Retry-After")) || 1;
      this.#nextRequestAt = performance.now() + Math.min(1000 * seconds, longestRetryMs);
      response = await this.#post(body);
    }
    if (!response.ok) throw new Error(`${this.#endpoint.host} answered HTTP ${response.status}`);
    const { results } = (await response.json().catch(() => ({}))) as { results?: Result[] };
    if (
      !Array.isArray(results) ||
      results.length !== texts.length ||
      !texts.every((text, index) => fits(results[index], text))
    ) {
      throw new Error(`${this.#endpoint.host} did not answer like a Barb server`);
    }
    return results;
  }

  async #post(body: string): Promise<Response> {
    const { key, signal } = this.#options;
    const wait = this.#nextRequestAt - performance.now();
    if (wait > 0) await pause(wait, signal);
    this.#nextRequestAt = performance.now() + requestGapMs;
    const timeout = AbortSignal.timeout(timeoutMs);
    return fetch(this.#endpoint, {
      method: "POST",
      headers: { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) },
      body,
      // Text goes to the address that was given, and nowhere else.
      redirect: "error",
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    }).catch((error: unknown) => {
      throw new Error(`${this.#endpoint.host} cannot be reached (${messageOf(error)})`);
    });
  }
}

/** Ends early when the signal aborts. */
function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, signal?.aborted ? 0 : ms);
    signal?.addEventListener("abort", end);
  });
}

function fits(result: Result | undefined, text: string): boolean {
  return (
    Array.isArray(result?.spans) &&
    result.spans.every(({ start, end }) => start >= 0 && start < end && end <= text.length)
  );
}
