// Reads a bundle from wherever it is, and holds each file to its manifest.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { read } from "#host";
import type { Core, Manifest } from "./core.ts";
import { blaming } from "./errors.ts";
import { folderUrl, type Locations } from "./locations.ts";
import type { FileContents, ModelSource } from "./types.ts";

type Bytes = Uint8Array<ArrayBuffer>;

export interface MemberFiles {
  graphName: string;
  graph: Bytes;
  weightsName: string;
  weights: Bytes;
}

async function contentsOf(
  name: string,
  source: ModelSource | undefined,
  locations: Locations,
): Promise<FileContents | undefined> {
  if (source === undefined) return read(locations.modelFile(name));
  if (typeof source === "string" || source instanceof URL) return read(new URL(name, folderUrl(source)));
  return typeof source === "function" ? source(name) : source[name];
}

async function toBytes(contents: FileContents | undefined): Promise<Bytes> {
  if (!contents) throw new Error("the bundle has no such file");
  if (ArrayBuffer.isView(contents)) return contents as Bytes;
  return new Uint8Array("arrayBuffer" in contents ? await contents.arrayBuffer() : contents);
}

// Pages served over plain HTTP have no crypto.subtle.
async function digest(bytes: Bytes): Promise<string> {
  return bytesToHex(
    crypto.subtle ? new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)) : sha256(bytes),
  );
}

/** Gives the manifest and the tokenizers to `core`, and returns the rest. The CUDA graphs are not read. */
export async function loadBundle(
  core: Core,
  source: ModelSource | undefined,
  locations: Locations,
): Promise<{ manifest: Manifest; members: MemberFiles[] }> {
  const readFile = (name: string): Promise<Bytes> =>
    blaming(`${name}: cannot be read`, async () => toBytes(await contentsOf(name, source, locations)));
  const readChecked = async (name: string): Promise<Bytes> => {
    const bytes = await readFile(name);
    core.checkFile(name, bytes.length, await digest(bytes));
    return bytes;
  };

  const manifest = core.setManifest(await readFile("barb.json"));
  const members: MemberFiles[] = [];
  for (const member of manifest.members) {
    const [, graph, weights] = await Promise.all([
      readChecked(member.tokenizer).then((json) => core.addTokenizer(json)),
      readChecked(member.graph),
      readChecked(member.weights),
    ]);
    core.checkGraph(member, graph);
    members.push({ graphName: member.graph, graph, weightsName: member.weights, weights });
  }
  return { manifest, members };
}
