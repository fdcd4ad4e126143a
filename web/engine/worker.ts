// The worker that holds the model. It answers one request at a time; LocalEngine is its other half.
import { OptionError } from "../../wasm/errors.ts";
import { createDetector, type Detector, type ModelInfo, type Result } from "../../wasm/index.ts";
import { locate } from "../../wasm/locations.ts";
import { messageOf } from "./engine.ts";
import { createCachedDetector } from "./model-cache.ts";
import type { WorkerAlive, WorkerReply, WorkerRequest } from "./protocol.ts";

let detector: Detector | undefined;

// Plain HTTP has neither locks nor the Cache API, which leaves the watchdog and the browser's own cache.
if (isSecureContext) {
  const alive: WorkerAlive = { lock: `barb-worker-${crypto.randomUUID()}` };
  // Where storage is blocked, so are locks.
  navigator.locks.request(alive.lock, () => new Promise(() => postMessage(alive))).catch(() => undefined);
}

async function answer(request: WorkerRequest): Promise<ModelInfo | Result> {
  if ("text" in request) {
    if (!detector) throw new Error("The model is not loaded");
    return detector.detect(request.text, request.options);
  }
  const { model, cache } = request.setup;
  const cacheable = cache && isSecureContext && typeof model !== "object";
  detector = await (cacheable
    ? createCachedDetector(model ? (name) => new URL(name, model) : locate().modelFile)
    : createDetector({ model }));
  return detector.model;
}

addEventListener("message", async ({ data }: MessageEvent<WorkerRequest>) => {
  const reply: WorkerReply = await answer(data).then(
    (value) => ({ value }),
    (error: unknown) =>
      error instanceof OptionError ? { refusal: error.message } : { error: messageOf(error) },
  );
  postMessage(reply);
});
