import type { MarkingOptions, ModelInfo, Result } from "../../wasm/types.ts";

export interface WorkerSetup {
  /** A bundle's folder or its files. Default: model/ beside the worker's script. */
  model?: string | Record<string, Blob> | undefined;
  /** Keeps a downloaded bundle in the Cache API. */
  cache?: boolean;
}

export type WorkerRequest = { setup: WorkerSetup } | { text: string; options: MarkingOptions };

/** After an `error` the worker is not to be trusted. A `refusal` blames the request's options. */
export type WorkerReply = { value: ModelInfo | Result } | { error: string } | { refusal: string };

/** Sent unasked. The worker holds this Web Lock until it dies, which nothing else would tell the host. */
export interface WorkerAlive {
  lock: string;
}
