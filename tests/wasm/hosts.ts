// `inside(scenario, argument)` runs a function in the project's host: Node, a page or a module worker.
// There it finds the globals `createDetector`, `detector`, `modelUrl` and `bundleFiles()`.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base } from "@playwright/test";
import { launchChromium, root, serve } from "./serve.ts";

async function prepare({ library, modelUrl }) {
  const { createDetector } = await import(library);
  const download = async (name) => new Uint8Array(await (await fetch(`${modelUrl}/${name}`)).arrayBuffer());
  const bundleFiles = async () => {
    const files = { "barb.json": await download("barb.json") };
    const manifest = JSON.parse(new TextDecoder().decode(files["barb.json"]));
    for (const name of Object.keys(manifest.files)) files[name] = await download(name);
    const save = () => {
      files["barb.json"] = new TextEncoder().encode(JSON.stringify(manifest));
      return files;
    };
    // Lists new contents in the manifest, as the author of a bad bundle would.
    const replace = async (name, bytes) => {
      const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
      const sha256 = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
      manifest.files[name] = { bytes: bytes.length, sha256 };
      files[name] = bytes;
      return save();
    };
    return { files, manifest, member: manifest.members[0], save, replace };
  };
  Object.assign(globalThis, { createDetector, bundleFiles, modelUrl, detector: await createDetector() });
}

export const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const site = await serve({ barb: join(root, "dist"), tests: import.meta.dirname });
      await use(site.url);
      site.close();
    },
    { scope: "worker" },
  ],
  chromium: [
    // biome-ignore lint/correctness/noEmptyPattern: as above
    async ({}, use, { project }) => {
      // A name other than localhost makes an insecure context.
      const rule = "--host-resolver-rules=MAP plain.test 127.0.0.1";
      const browser = project.name === "node" ? undefined : await launchChromium(rule);
      await use(browser);
      await browser?.close();
    },
    { scope: "worker" },
  ],
  inside: [
    async ({ site, chromium }, use, { project }) => {
      let inside = async (scenario, argument) => scenario(argument);
      let library = pathToFileURL(join(root, "dist/node.js")).href;
      if (chromium) {
        let target = await chromium.newPage();
        await target.goto(site);
        if (project.name === "worker") {
          const start = () => {
            globalThis.worker = new Worker("/tests/worker.js", { type: "module" });
          };
          [target] = await Promise.all([target.waitForEvent("worker"), target.evaluate(start)]);
        }
        inside = (scenario, argument) => target.evaluate(scenario, argument);
        library = `${site}barb/browser.js`;
      }
      await inside(prepare, { library, modelUrl: `${site}barb/model` });
      await use(inside);
    },
    { scope: "worker" },
  ],
});
