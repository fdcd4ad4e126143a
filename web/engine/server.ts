import type { MarkingOptions, Result } from "../../wasm/types.ts";
import { type Engine, messageOf } from "./engine.ts";

const timeoutMs = 5000;
// Keeps a long page's scan under the server's default limit of 100 requests a second.
const requestGapMs = 15;

/** A `barb serve`, at an address that may have a path. */
export class ServerEngine implements Engine {
  readonly #endpoint: URL;
  readonly #key: string;
  readonly #model: string | undefined;
  #nextRequestAt = 0;

  constructor(address: string | URL, { key = "", model }: { key?: string; model?: string } = {}) {
    this.#endpoint = new URL("v1/detect", String(address).replace(/\/*$/, "/"));
    this.#key = key;
    this.#model = model;
  }

  async detect(texts: string[], options: MarkingOptions): Promise<Result[]> {
    if (texts.length === 0) return [];
    const wait = this.#nextRequestAt - performance.now();
    if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
    this.#nextRequestAt = performance.now() + requestGapMs;
    const response = await fetch(this.#endpoint, {
      method: "POST",
      headers: {
        "Content-Type": "application/json",
        ...(this.#key && { Authorization: `Bearer ${this.#key}` }),
      },
      // JSON would carry a lone surrogate as an escape that is not valid Unicode.
      body: JSON.stringify({
        ...options,
        model: this.#model,
        texts: texts.map((text) => text.toWellFormed()),
        offsets: "utf16",
      }),
      // Text goes to the address that was given, and nowhere else.
      redirect: "error",
      signal: AbortSignal.timeout(timeoutMs),
    }).catch((error: unknown) => {
      throw new Error(`${this.#endpoint.host} cannot be reached (${messageOf(error)})`);
    });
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
}

function fits(result: Result | undefined, text: string): boolean {
  return (
    Array.isArray(result?.spans) &&
    result.spans.every(({ start, end }) => start >= 0 && start < end && end <= text.length)
  );
}
