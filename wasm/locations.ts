// Where the engine's files are.
import { resolve } from "#host";

export interface Locations {
  core: URL;
  runtimeScript: URL;
  runtime: URL;
  modelFile(name: string): URL;
}

export function folderUrl(location: string | URL): URL {
  const url = resolve(String(location));
  if (!url.pathname.endsWith("/")) url.pathname += "/";
  return url;
}

export function locate(assets?: string | URL): Locations {
  if (assets === undefined) {
    // Spelled out, because bundlers copy the files that they find in exactly this form.
    const manifest = new URL("./model/barb.json", import.meta.url);
    const model = new Map([
      ["barb.json", manifest],
      ["cpu.onnx", new URL("./model/cpu.onnx", import.meta.url)],
      ["tokenizer.json", new URL("./model/tokenizer.json", import.meta.url)],
      ["weights.safetensors", new URL("./model/weights.safetensors", import.meta.url)],
    ]);
    return {
      core: new URL("./barb.wasm", import.meta.url),
      runtimeScript: new URL("./ort-wasm-simd-threaded.mjs", import.meta.url),
      runtime: new URL("./ort-wasm-simd-threaded.wasm", import.meta.url),
      modelFile: (name) => model.get(name) ?? new URL(name, manifest),
    };
  }
  const folder = folderUrl(assets);
  return {
    core: new URL("barb.wasm", folder),
    runtimeScript: new URL("ort-wasm-simd-threaded.mjs", folder),
    runtime: new URL("ort-wasm-simd-threaded.wasm", folder),
    modelFile: (name) => new URL(`model/${name}`, folder),
  };
}
