// What the DOM library needs from a detector. It never learns where the model runs.
import type { Result, Span } from "../wasm/types.ts";

export type { Span };

/** In the order in which an engine should serve them. */
export const urgencies = ["draft", "visible", "rest"] as const;
export type Urgency = (typeof urgencies)[number];

export type Verdict = Pick<Result, "spans" | "supported">;

export interface TextDetector {
  /** Gives one verdict per text, or rejects when no engine can. */
  detect(texts: string[], urgency: Urgency): Promise<Verdict[]>;
}

export interface Chunk {
  start: number;
  text: string;
}

/** Short enough that a draft never waits long behind one text. */
export const maxChunkLength = 2000;

/** The parts of a text that are worth scoring, cut after a sentence or else after a word. */
export function splitText(text: string): Chunk[] {
  const chunks: Chunk[] = [];
  for (let start = 0; start < text.length; ) {
    let part = text.slice(start, start + maxChunkLength);
    if (start + part.length < text.length) {
      const cut = /^.{1000,}[.!?\n]\s/s.exec(part) ?? /^.{1000,}\s/s.exec(part);
      part = cut?.[0] ?? part.replace(/[\uD800-\uDBFF]$/, "");
    }
    if (hasWords(part)) chunks.push({ start: start + part.search(/\S/), text: part.trim() });
    start += part.length;
  }
  return chunks;
}

export function hasWords(text: string): boolean {
  return /[\p{L}\p{Extended_Pictographic}]/u.test(text);
}

/** Remembers the most recently used verdicts, so that repeated and re-rendered text is scored once. */
export class VerdictCache {
  static readonly #capacity = 500_000;
  static readonly #entryOverhead = 100;
  readonly #verdicts = new Map<string, Verdict>();
  #size = 0;

  get(text: string): Verdict | undefined {
    const verdict = this.#verdicts.get(text);
    if (verdict) this.set(text, verdict);
    return verdict;
  }

  without(isStale: (text: string) => boolean): VerdictCache {
    const kept = new VerdictCache();
    for (const [text, verdict] of this.#verdicts) if (!isStale(text)) kept.set(text, verdict);
    return kept;
  }

  set(text: string, verdict: Verdict): void {
    if (!this.#verdicts.delete(text)) this.#size += text.length + VerdictCache.#entryOverhead;
    this.#verdicts.set(text, verdict);
    if (this.#size <= VerdictCache.#capacity) return;
    for (const oldest of this.#verdicts.keys()) {
      this.#verdicts.delete(oldest);
      this.#size -= oldest.length + VerdictCache.#entryOverhead;
      if (this.#size <= VerdictCache.#capacity * 0.9) return;
    }
  }
}
