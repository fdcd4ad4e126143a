// The worker that holds the model. It answers one request at a time; LocalEngine is its other half.
import { createDetector, type Detector, type ModelInfo, type Result } from "../../wasm/index.ts";
import { locate } from "../../wasm/locations.ts";
import { messageOf } from "./engine.ts";
import { createCachedDetector } from "./model-cache.ts";
import type { WorkerReply, WorkerRequest } from "./protocol.ts";

let detector: Detector | undefined;

/** Never released: the browser does that when the worker dies, which tells the host. */
function holdLock(name: string): Promise<void> {
  return new Promise((held) => navigator.locks.request(name, () => new Promise(() => held())).catch(held));
}

async function answer(request: WorkerRequest): Promise<ModelInfo | Result> {
  if ("text" in request) {
    if (!detector) throw new Error("The model is not loaded");
    return detector.detect(request.text, request.options);
  }
  // Plain HTTP has neither locks nor the Cache API, which leaves the watchdog and the browser's own cache.
  if (isSecureContext) await holdLock(request.lock);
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
    (error: unknown) => ({ error: messageOf(error) }),
  );
  postMessage(reply);
});
