// Chooses between the local engine and the user's server, and falls back from either to the other.
import type { MarkingOptions, Result } from "../../wasm/types.ts";
import { type Engine, messageOf } from "../../web/engine/engine.ts";
import { ServerEngine } from "../../web/engine/server.ts";
import type { EngineStatus } from "../common/status.ts";
import type { ServerSettings } from "../common/vault.ts";

type Place = "local" | "server";

const firstRestMs = 30_000;
const longestRestMs = 300_000;
// A batch normally takes about 20 ms, and three in a row rule out a cold start.
const slowBatchMs = 1000;
const slowBatchesInARow = 3;

export class Router implements Engine {
  readonly #engines: Record<Place, Engine | undefined>;
  readonly #order: Place[];
  readonly #onStatus: (status: EngineStatus) => void;
  readonly #resting = new Map<Place, { restMs: number; until: number; problem: string }>();
  #slowBatches = 0;

  constructor(
    local: Engine,
    { use, address, key }: ServerSettings,
    onStatus: (status: EngineStatus) => void,
  ) {
    this.#engines = { local, server: use === "never" ? undefined : new ServerEngine(address, { key }) };
    this.#order = use === "always" ? ["server", "local"] : ["local", "server"];
    this.#onStatus = onStatus;
  }

  async detect(texts: string[], options: MarkingOptions): Promise<Result[]> {
    const rests = (place: Place): boolean => Date.now() < (this.#resting.get(place)?.until ?? 0);
    // An engine that rests is still the last resort.
    const order = this.#order.toSorted((first, second) => Number(rests(first)) - Number(rests(second)));
    for (const place of order) {
      const engine = this.#engines[place];
      if (!engine) continue;
      try {
        const started = Date.now();
        const results = await engine.detect(texts, options);
        if (texts.length === 0) return results;
        this.#resting.delete(place);
        this.#onStatus({ using: place, problem: place === this.#order[0] ? undefined : this.#problem() });
        if (place === "local") this.#noteSpeed(Date.now() - started);
        return results;
      } catch (error) {
        // Each try at a server that has gone silent holds up every tab for five seconds.
        const last = this.#resting.get(place)?.restMs;
        this.#rest(place, last ? Math.min(2 * last, longestRestMs) : firstRestMs, messageOf(error));
      }
    }
    this.#onStatus({ using: "none", problem: this.#problem() });
    throw new Error(this.#problem());
  }

  #problem(): string {
    return [...this.#resting.values()].map(({ problem }) => problem).join("; ");
  }

  #noteSpeed(elapsedMs: number): void {
    this.#slowBatches = elapsedMs > slowBatchMs ? this.#slowBatches + 1 : 0;
    if (this.#slowBatches >= slowBatchesInARow)
      this.#rest("local", longestRestMs, chrome.i18n.getMessage("tooSlow"));
  }

  #rest(place: Place, restMs: number, problem: string): void {
    this.#resting.set(place, { restMs, until: Date.now() + restMs, problem });
  }
}
