import type { MarkingOptions, Result } from "../../wasm/types.ts";
import type { ReloadableEngine } from "../common/hosted-engine.ts";
import { send, Unreachable } from "../common/messages.ts";

/** Reaches the model in the offscreen document, which it opens whenever that is gone. */
export class OffscreenEngine implements ReloadableEngine {
  async detect(texts: string[], options: MarkingOptions): Promise<Result[]> {
    try {
      return await send("offscreen", "detect", { texts, options });
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      await navigator.locks.request("offscreen", reopen);
      return send("offscreen", "detect", { texts, options });
    }
  }

  async reload(): Promise<void> {
    if (await chrome.offscreen.hasDocument()) await send("offscreen", "reload", null);
  }
}

async function reopen(): Promise<void> {
  if (await chrome.offscreen.hasDocument()) return;
  await chrome.offscreen.createDocument({
    url: "offscreen.html",
    reasons: ["WORKERS"],
    justification: "Runs the model in one worker for all tabs",
  });
}
