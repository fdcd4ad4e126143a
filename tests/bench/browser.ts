// node tests/bench/browser.ts DATA PEERS: the browser detector beside two int8 models under transformers.js.
// docs/performance.md gives the method.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { launchChromium, root, serve } from "../wasm/serve.ts";

const [data, peers] = process.argv.slice(2);
const threads = Number(process.env.BARB_THREADS ?? 1);
const rounds = 4;
const loads = 3;
const batchSize = 8;

// These two run in a page. Each leaves a function `score(texts)` there.
async function loadBarb({ threads }) {
  const { createDetector } = await import("/barb/browser.js");
  const detector = await createDetector({ threads });
  globalThis.score = (texts) => detector.detect(texts);
}

async function loadPeer({ threads, task, model }) {
  const { env, pipeline } = await import("/modules/@huggingface/transformers/dist/transformers.min.js");
  Object.assign(env, { allowRemoteModels: false, allowLocalModels: true, localModelPath: "/peers/" });
  Object.assign(env, { useBrowserCache: false, useWasmCache: false });
  // The runtime's plain build, which is smaller than the one for WebGPU that it would fetch.
  const runtime = `${location.origin}/modules/onnxruntime-web/dist/ort-wasm-simd-threaded`;
  env.backends.onnx.wasm.wasmPaths = { mjs: `${runtime}.mjs`, wasm: `${runtime}.wasm` };
  env.backends.onnx.wasm.numThreads = threads;
  const run = await pipeline(task, model, { dtype: "q8", device: "wasm" });
  globalThis.score = (texts) => run(texts);
}

const entrants = [
  { name: "Barb", load: loadBarb, batches: [1] },
  {
    name: "toxic-bert",
    load: loadPeer,
    task: "text-classification",
    model: "toxic-bert",
    batches: [1, batchSize],
  },
  { name: "MiniLM-L6", load: loadPeer, task: "feature-extraction", model: "minilm", batches: [1, batchSize] },
];

function timeBatches(page, texts, size) {
  const timed = async ([texts, size]) => {
    const start = performance.now();
    for (let at = 0; at < texts.length; at += size) await score(texts.slice(at, at + size));
    return performance.now() - start;
  };
  return page.evaluate(timed, [texts.toSorted((a, b) => a.length - b.length), size]);
}

/** Every rendered line of the saved pages, menus and captions included. */
async function pageLines(browser) {
  const page = await browser.newPage({ javaScriptEnabled: false });
  await page.route("**", (route) => route.abort());
  const lines = [];
  for (const file of readdirSync(join(data, "pages")).filter((name) => name.endsWith(".html"))) {
    await page.setContent(readFileSync(join(data, "pages", file), "utf8"), { waitUntil: "domcontentloaded" });
    lines.push(...(await page.innerText("body")).split("\n"));
  }
  await page.close();
  return [...new Set(lines.map((line) => line.trim()).filter((line) => /\p{L}/u.test(line)))];
}

const evenSample = (items, count) =>
  Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Leaves the entrant loaded in a new page, with empty caches, and gives the time to its first result. */
async function open(browser, site, entrant) {
  await entrant.page?.close();
  entrant.page = await browser.newPage();
  await entrant.page.goto(site);
  const start = performance.now();
  await entrant.page.evaluate(entrant.load, { threads, task: entrant.task, model: entrant.model });
  const first = await entrant.page.evaluate(async () => (await score(["You are an idiot."]))[0]?.toxic);
  if (entrant.load === loadBarb) assert.equal(first, true);
  return performance.now() - start;
}

/** Entrants take turns on each part of the texts, so that a change in the machine's load hits them alike. */
async function msPerText(texts) {
  const totals = entrants.map(({ batches }) => batches.map(() => 0));
  const sorted = texts.toSorted((a, b) => a.length - b.length);
  for (let round = 0; round < rounds; round++) {
    const part = sorted.slice((round * texts.length) / rounds, ((round + 1) * texts.length) / rounds);
    for (const [index, { page, batches }] of entrants.entries()) {
      for (const [mode, size] of batches.entries())
        totals[index][mode] += await timeBatches(page, part, size);
    }
  }
  return totals.map((modes) => Math.min(...modes) / texts.length);
}

function printRow(work, [own, ...others]) {
  const cells = others.map((ms) => `${ms.toFixed(1)} ms (${(ms / own).toFixed(1)}x)`);
  console.log(`| ${work} | ${own.toFixed(2)} ms | ${cells.join(" | ")} |`);
}

const site = await serve({
  barb: join(root, "dist"),
  modules: join(import.meta.dirname, "node_modules"),
  peers,
});
const browser = await launchChromium();
try {
  const lines = await pageLines(browser);
  const posts = parse(readFileSync(join(data, "semeval2021/tsd_test.csv")), { columns: true }).map(
    (row) => row.text,
  );
  console.log(`Chromium ${browser.version()}, ${threads} thread(s), ${cpus()[0].model}\n`);
  console.log(`| Work | ${entrants.map(({ name }) => name).join(" | ")} |\n|---|---|---|---|`);

  const loadTimes = entrants.map(() => []);
  for (let load = 0; load < loads; load++) {
    for (const [index, entrant] of entrants.entries())
      loadTimes[index].push(await open(browser, site.url, entrant));
  }
  printRow("Load to first result", loadTimes.map(median));

  // Lets the browser's optimising compiler finish before anything is timed.
  for (const { page } of entrants) await timeBatches(page, [...lines.slice(1, 20), ...posts.slice(1, 10)], 1);
  for (const [work, texts] of [
    ["page text", evenSample(lines, 256)],
    ["toxic comments", evenSample(posts, 128)],
  ]) {
    const words = texts.join(" ").split(/\s+/).length / texts.length;
    printRow(
      `One of ${texts.length} texts: ${work}, ${words.toFixed(0)} words on average`,
      await msPerText(texts),
    );
  }
} finally {
  await browser.close();
  site.close();
}
