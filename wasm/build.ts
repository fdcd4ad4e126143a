// Builds the library into dist/: one self-contained module for browsers and one for Node.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import { copyAssets } from "./assets.ts";

const root = join(import.meta.dirname, "..");

for (const platform of ["browser", "node"] as const) {
  await build({
    entryPoints: [join(root, "wasm/index.ts")],
    outfile: join(root, `dist/${platform}.js`),
    platform,
    conditions: ["onnxruntime-web-use-extern-wasm"],
    bundle: true,
    format: "esm",
    target: "es2022",
  });
}
// ONNX Runtime names its own script in a URL that it never fetches, and Turbopack insists that the file exist.
await writeFile(join(root, "dist/ort.wasm.min.mjs"), "// Inlined into browser.js.\n");
await copyAssets(join(root, "dist"));
