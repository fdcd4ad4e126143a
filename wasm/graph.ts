// One member's graph on ONNX Runtime Web.
import { ort, read } from "#host";
import type { MemberFiles } from "./bundle.ts";
import { blaming } from "./errors.ts";
import type { Locations } from "./locations.ts";
import { inTurn } from "./turns.ts";

// Failures reach the caller as errors, so the runtime need not print them too.
const fatalOnly = 4;

let runtime: Promise<void> | undefined;

/** The runtime starts once in a page or worker, so the first call that succeeds decides. */
export async function prepareRuntime(locations: Locations, threads: number): Promise<void> {
  runtime ??= startRuntime(locations, threads);
  await runtime.catch((error: unknown) => {
    runtime = undefined;
    throw error;
  });
}

async function startRuntime(locations: Locations, threads: number): Promise<void> {
  // We download its binary for it, because it never recovers from a download of its own that failed.
  const binary = await blaming("ort-wasm-simd-threaded.wasm: cannot be read", () => read(locations.runtime));
  ort.env.wasm.wasmBinary = binary;
  ort.env.wasm.wasmPaths = { mjs: locations.runtimeScript.href };
  ort.env.wasm.numThreads = threads;
  ort.env.logLevel = "fatal";
  // Only a session starts it. Asking for an empty one compiles it while the weights are on their way, and
  // a failure to start is repeated to the real one.
  const options = { logSeverityLevel: fatalOnly } as const;
  await inTurn(() => ort.InferenceSession.create(new Uint8Array(), options)).catch(() => undefined);
  // Once compiled, the 15 MB binary is dead weight that the runtime would keep.
  structuredClone(binary.buffer, { transfer: [binary.buffer] });
}

export class Graph {
  readonly #name: string;
  readonly #session: ort.InferenceSession;

  static async load({ graphName, graph, weightsName, weights }: MemberFiles): Promise<Graph> {
    const isInt8 = new TextDecoder().decode(graph).includes("DynamicQuantizeMatMul");
    const options: ort.InferenceSession.SessionOptions = {
      externalData: [{ path: weightsName, data: weights }],
      // The trainer writes fused operators, so looking for more only delays the start. Only weights that
      // are not multiplied as int8 have casts to fold.
      graphOptimizationLevel: isInt8 ? "disabled" : "basic",
      logSeverityLevel: fatalOnly,
    };
    const create = (): Promise<ort.InferenceSession> => ort.InferenceSession.create(graph, options);
    const session = await blaming(`${graphName}: cannot be loaded`, () => inTurn(create));
    return new Graph(graphName, session);
  }

  private constructor(name: string, session: ort.InferenceSession) {
    this.#name = name;
    this.#session = session;
  }

  run(ids: Int32Array): Promise<[tokenLogits: Float32Array, postLogits: Float32Array]> {
    return blaming(this.#name, async () => {
      const inputs = { input_ids: new ort.Tensor("int32", ids, [1, ids.length]) };
      const outputs = await inTurn(() => this.#session.run(inputs));
      return [floats(outputs, "token_logits"), floats(outputs, "post_logits")];
    });
  }

  release(): Promise<void> {
    return inTurn(() => this.#session.release());
  }
}

function floats(outputs: ort.InferenceSession.ReturnType, name: string): Float32Array {
  const data = outputs[name]?.data;
  if (!(data instanceof Float32Array)) throw new Error(`it has no float output named ${name}`);
  return data;
}
