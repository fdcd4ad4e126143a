// The one model of the whole browser, in Chrome's offscreen document or Firefox's event page.
import type { MarkingOptions, Result } from "../../wasm/types.ts";
import type { Engine } from "../../web/engine/engine.ts";
import { LocalEngine } from "../../web/engine/local.ts";
import { loadBundle } from "./vault.ts";

export interface ReloadableEngine extends Engine {
  /** The next request starts the bundle that is stored then. */
  reload(): Promise<void>;
}

export const startWorker = (): Worker => new Worker("/worker.js", { type: "module" });

export class HostedEngine implements ReloadableEngine {
  #engine: Promise<LocalEngine> | undefined;

  async detect(texts: string[], options: MarkingOptions): Promise<Result[]> {
    // With storage broken, the built-in model still works.
    const stored = (): ReturnType<typeof loadBundle> => loadBundle().catch(() => undefined);
    this.#engine ??= stored().then((bundle) => new LocalEngine(startWorker, { model: bundle?.files }));
    return (await this.#engine).detect(texts, options);
  }

  async reload(): Promise<void> {
    const previous = this.#engine;
    this.#engine = undefined;
    await (await previous)?.stop();
  }
}
