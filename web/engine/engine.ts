import type { MarkingOptions, Result } from "../../wasm/types.ts";

/** A place where the model runs. */
export interface Engine {
  /** Gives one result per text. With no texts, it only gets ready. */
  detect(texts: string[], options: MarkingOptions): Promise<Result[]>;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
