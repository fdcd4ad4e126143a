import type { MarkingOptions, ModelInfo, Result } from "../../wasm/types.ts";

export interface WorkerSetup {
  /** A bundle's folder or its files. Default: model/ beside the worker's script. */
  model?: string | Record<string, Blob> | undefined;
  /** Keeps a downloaded bundle in the Cache API. */
  cache?: boolean;
}

export type WorkerRequest = { setup: WorkerSetup; lock: string } | { text: string; options: MarkingOptions };

export type WorkerReply = { value: ModelInfo | Result } | { error: string };
