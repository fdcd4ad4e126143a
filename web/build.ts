// Builds the static demo site, with the widget in its barb/ folder: node web/build.ts [BUILD_FOLDER]
import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { bundleEngine, bundleScripts, copyFiles, root } from "./bundle.ts";

const site = resolve(process.argv[2] ?? join(root, "build"), "demo");

await rm(site, { recursive: true, force: true });
await bundleScripts(
  site,
  { demo: "web/demo/demo.ts", "barb/widget": "web/widget/widget.ts" },
  { minify: true },
);
await bundleEngine(join(site, "barb"));
await copyFiles(site, ["web/demo/index.html", "web/demo/demo.css", "web/theme.css", "web/icon.svg"]);
