// What differs between a browser and Node. package.json's "imports" chooses this file or host.node.ts.
export * as ort from "onnxruntime-web/wasm";

export function resolve(location: string): URL {
  return new URL(location, globalThis.document?.baseURI ?? globalThis.location.href);
}

export { download as read } from "./download.ts";
