import type { MarkingOptions, Result } from "../../wasm/types.ts";

export interface Outcome extends Result {
  /** Why the text was not scored. The rest is then blank, so that a page leaves the text unmarked. */
  skipped?: string;
}

/** A place where the model runs. */
export interface Engine {
  /** Gives one result per text. With no texts, it only gets ready. */
  detect(texts: string[], options: MarkingOptions): Promise<Outcome[]>;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
