// Builds extension/{chrome,firefox}: node extension/build.ts [BUILD_FOLDER]
import { cp, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import project from "../package.json" with { type: "json" };
import { bundleEngine, bundleScripts, copyFiles, root } from "../web/bundle.ts";
import { english } from "../web/strings.ts";
import messages from "./_locales/en/messages.json" with { type: "json" };
import { iconSizes, manifestFor, type Target } from "./manifest.ts";

const pages = ["popup", "options", "welcome"];

const writeJson = (file: string, value: object): Promise<void> =>
  writeFile(file, JSON.stringify(value, null, 2));

async function writeIcons(folder: string): Promise<void> {
  const svg = await readFile(join(root, "web/icon.svg"));
  await mkdir(folder);
  for (const size of iconSizes) {
    await writeFile(
      join(folder, `${size}.png`),
      new Resvg(svg, { fitTo: { mode: "width", value: size } }).render().asPng(),
    );
  }
}

/** The library's own strings join the English file, which is then all that a translator needs. */
async function writeLocales(folder: string): Promise<void> {
  await cp(join(root, "extension/_locales"), folder, { recursive: true });
  const pageStrings = Object.entries(english).map(([key, message]) => [`page_${key}`, { message }]);
  await writeJson(join(folder, "en/messages.json"), { ...messages, ...Object.fromEntries(pageStrings) });
}

/** ONNX Runtime imports its other half from a computed address, which stores take for remote code. */
async function pinRuntimeImport(worker: string): Promise<void> {
  const parts = (await readFile(worker, "utf8")).split(/\bimport\(\s*[\w$]+\s*\)/);
  if (parts.length !== 2)
    throw new Error(`${worker}: expected one computed import, found ${parts.length - 1}`);
  await writeFile(worker, parts.join('import("./ort-wasm-simd-threaded.mjs")'));
}

async function buildFor(target: Target, folder: string): Promise<void> {
  const offscreen = target === "chrome";
  // Not minified, for the stores' reviewers.
  const options = { define: { forChrome: String(target === "chrome") }, minifySyntax: true };
  await rm(folder, { recursive: true, force: true });
  await bundleScripts(
    folder,
    {
      background: "extension/background/main.ts",
      ...(offscreen && { offscreen: "extension/offscreen/main.ts" }),
      ...Object.fromEntries(pages.map((page) => [page, `extension/pages/${page}.ts`])),
    },
    options,
  );
  await bundleScripts(folder, { content: "extension/content/main.ts" }, { ...options, format: "iife" });
  // One of ONNX Runtime's warnings holds a web address, and the extension is to hold none.
  await bundleEngine(folder, { pure: ["console.warn"] });
  await pinRuntimeImport(join(folder, "worker.js"));
  await copyFiles(folder, [
    ...pages.map((page) => `extension/pages/${page}.html`),
    ...(offscreen ? ["extension/offscreen/offscreen.html"] : []),
    "extension/pages/pages.css",
    "web/theme.css",
    "web/icon.svg",
  ]);
  await writeIcons(join(folder, "icons"));
  await writeLocales(join(folder, "_locales"));
  await writeJson(join(folder, "manifest.json"), manifestFor(target, project.version));
}

await initWasm(readFile(join(root, "node_modules/@resvg/resvg-wasm/index_bg.wasm")));
for (const target of ["chrome", "firefox"] as const) {
  await buildFor(target, resolve(process.argv[2] ?? join(root, "build"), "extension", target));
}
