import { read } from "#host";
import { loadBundle } from "./bundle.ts";
import { Core } from "./core.ts";
import { blaming } from "./errors.ts";
import { Graph, prepareRuntime } from "./graph.ts";
import { locate } from "./locations.ts";
import type { DetectOptions, Detector, DetectorOptions, MarkingOptions, Result } from "./types.ts";

export type * from "./types.ts";

interface Engine {
  core: Core;
  graphs: Graph[];
}

/** Loads a model. Nothing is fetched or started before this call, so importing is safe anywhere. */
export async function createDetector(options: DetectorOptions = {}): Promise<Detector> {
  const { model, assets, threads = 1, ...defaults } = options;
  if (!Number.isInteger(threads) || threads < 1)
    throw new RangeError("threads must be a whole number from 1");
  const locations = locate(assets);
  const runtime = prepareRuntime(locations, threads);
  const loading = (async () => {
    const core = await blaming("barb.wasm: cannot be loaded", async () =>
      Core.load(await read(locations.core)),
    );
    core.setOptions(markingJson(defaults, {}));
    return { core, ...(await loadBundle(core, model, locations)) };
  })();
  // Both end before either fails, so the error is always the same one and a second attempt starts afresh.
  await Promise.allSettled([loading, runtime]);
  const { core, manifest, members } = await loading;
  await runtime;

  const graphs: Graph[] = [];
  try {
    for (const member of members) graphs.push(await Graph.load(member));
  } catch (error) {
    await release(graphs);
    throw error;
  }
  const { name, languages, labels } = manifest;
  return { model: { name, languages, labels }, ...serve({ core, graphs }, defaults) };
}

// Apart from createDetector, so that its closures keep neither the bundle's bytes nor a disposed engine.
function serve(engine: Engine | undefined, defaults: MarkingOptions): Omit<Detector, "model"> {
  const calls = new Set<Promise<unknown>>();
  let disposal: Promise<void> | undefined;

  async function detect(
    input: unknown,
    { signal, ...marking }: DetectOptions = {},
  ): Promise<Result | Result[]> {
    if (!engine) throw new Error("the detector has been disposed");
    const json = markingJson(defaults, marking);
    const call = Array.isArray(input)
      ? detectEach(engine, [...input], json, signal)
      : detectOne(engine, input, json, signal);
    calls.add(call);
    try {
      return await call;
    } finally {
      calls.delete(call);
    }
  }

  function dispose(): Promise<void> {
    const graphs = engine?.graphs ?? [];
    engine = undefined;
    disposal ??= Promise.allSettled(calls).then(() => release(graphs));
    return disposal;
  }

  return { detect: detect as Detector["detect"], dispose };
}

async function detectOne(
  { core, graphs }: Engine,
  text: unknown,
  options: string,
  signal: AbortSignal | undefined,
): Promise<Result> {
  if (typeof text !== "string") throw new TypeError(`a text must be a string, not ${typeof text}`);
  signal?.throwIfAborted();
  core.setOptions(options);
  const job = core.start(text);
  try {
    for (let request = core.next(job); request; request = core.next(job)) {
      core.accept(job, ...(await (graphs[request.member] as Graph).run(request.ids)));
      signal?.throwIfAborted();
    }
    const result = core.result(job);
    // The core saw U+FFFD in place of any lone surrogate.
    for (const span of result.spans) span.text = text.slice(span.start, span.end);
    return result;
  } finally {
    core.free(job);
  }
}

async function detectEach(
  engine: Engine,
  texts: unknown[],
  options: string,
  signal: AbortSignal | undefined,
): Promise<Result[]> {
  const results: Result[] = [];
  try {
    for (const text of texts) results.push(await detectOne(engine, text, options, signal));
  } catch (error) {
    if (error instanceof Error && error !== signal?.reason) {
      error.message = `texts[${results.length}]: ${error.message}`;
    }
    throw error;
  }
  return results;
}

function markingJson(defaults: MarkingOptions, chosen: MarkingOptions): string {
  const given = Object.entries(chosen).filter(([, value]) => value !== undefined);
  return JSON.stringify({ ...defaults, ...Object.fromEntries(given) }, (_, value: unknown) =>
    typeof value === "string" ? value.toWellFormed() : value,
  );
}

async function release(graphs: Graph[]): Promise<void> {
  for (const graph of graphs) await graph.release();
}
