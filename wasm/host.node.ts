// Node's side of host.web.ts: locations may be paths.
import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { download } from "./download.ts";

export * as ort from "onnxruntime-web";

export function resolve(location: string): URL {
  return /^(https?|file):/.test(location) ? new URL(location) : pathToFileURL(location);
}

export function read(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  return url.protocol === "file:" ? readFile(url) : download(url);
}
