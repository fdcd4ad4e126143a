// What the demo's and the extension's build scripts share.
import { cp } from "node:fs/promises";
import { basename, join } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { copyAssets } from "../wasm/assets.ts";

export const root = join(import.meta.dirname, "..");

/** Bundles each script, named by its output, into a folder. */
export async function bundleScripts(
  folder: string,
  scripts: Record<string, string>,
  options: BuildOptions = {},
): Promise<void> {
  await build({
    absWorkingDir: root,
    entryPoints: scripts,
    outdir: folder,
    bundle: true,
    format: "esm",
    platform: "browser",
    target: "es2023",
    loader: { ".css": "text" },
    conditions: ["onnxruntime-web-use-extern-wasm"],
    logLevel: "warning",
    ...options,
  });
}

/** worker.js, with the runtime and the model that it looks for beside itself. */
export async function bundleEngine(folder: string, options: BuildOptions = {}): Promise<void> {
  await bundleScripts(folder, { worker: "web/engine/worker.ts" }, { minify: true, ...options });
  await copyAssets(folder);
}

export async function copyFiles(folder: string, files: string[]): Promise<void> {
  await Promise.all(files.map((file) => cp(join(root, file), join(folder, basename(file)))));
}
