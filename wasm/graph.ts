// One member's graph on ONNX Runtime Web.
import { ort, read } from "#host";
import type { MemberFiles } from "./bundle.ts";
import { blaming } from "./errors.ts";
import type { Locations } from "./locations.ts";
import { inTurn } from "./turns.ts";

// Failures reach the caller as errors, so the runtime need not print them too.
const fatalOnly = 4;

let runtime: Promise<Uint8Array<ArrayBuffer>> | undefined;

/**
 * The runtime starts once in a page or worker, so the first call that succeeds decides. We download its
 * binary for it, because it never recovers from a download of its own that failed.
 */
export async function prepareRuntime(locations: Locations, threads: number): Promise<void> {
  runtime ??= blaming("ort-wasm-simd-threaded.wasm: cannot be read", async () => {
    const binary = await read(locations.runtime);
    ort.env.wasm.wasmBinary = binary;
    ort.env.wasm.wasmPaths = { mjs: locations.runtimeScript.href };
    ort.env.wasm.numThreads = threads;
    ort.env.logLevel = "fatal";
    return binary;
  });
  await runtime.catch((error: unknown) => {
    runtime = undefined;
    throw error;
  });
}

// Once compiled, the 15 MB binary is dead weight that the runtime would keep.
async function dropBinary(): Promise<void> {
  const binary = await runtime;
  if (binary?.length) structuredClone(binary.buffer, { transfer: [binary.buffer] });
}

export class Graph {
  readonly #name: string;
  readonly #session: ort.InferenceSession;

  static async load({ graphName, graph, weightsName, weights }: MemberFiles): Promise<Graph> {
    const options: ort.InferenceSession.SessionOptions = {
      externalData: [{ path: weightsName, data: weights }],
      logSeverityLevel: fatalOnly,
    };
    const create = (): Promise<ort.InferenceSession> => ort.InferenceSession.create(graph, options);
    const session = await blaming(`${graphName}: cannot be loaded`, () => inTurn(create));
    await dropBinary();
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
