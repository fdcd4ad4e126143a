import type { MarkingOptions, Result } from "../../wasm/types.ts";
import type { Engine } from "./engine.ts";

const timeoutMs = 5000;

/** A `barb serve`, at an address that may have a path. */
export class ServerEngine implements Engine {
  readonly #endpoint: URL;
  readonly #key: string;
  readonly #model: string | undefined;

  constructor(address: string | URL, { key = "", model }: { key?: string; model?: string } = {}) {
    this.#endpoint = new URL("v1/detect", String(address).replace(/\/*$/, "/"));
    this.#key = key;
    this.#model = model;
  }

  async detect(texts: string[], options: MarkingOptions): Promise<Result[]> {
    if (texts.length === 0) return [];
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
