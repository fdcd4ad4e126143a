// For build scripts: the files that createDetector() looks for beside its script.
import { cp, mkdir, rm } from "node:fs/promises";
import { basename, join } from "node:path";

const root = join(import.meta.dirname, "..");

export async function copyAssets(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  for (const file of [
    "LICENSE",
    "THIRD_PARTY_NOTICES.md",
    "build/wasm/bin/barb.wasm",
    "node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.mjs",
    "node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.wasm",
  ]) {
    await cp(join(root, file), join(folder, basename(file)));
  }
  await rm(join(folder, "model"), { recursive: true, force: true });
  await cp(join(root, "models/default"), join(folder, "model"), { recursive: true });
}
