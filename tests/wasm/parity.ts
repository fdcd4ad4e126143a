// node tests/wasm/parity.ts FILE: `barb scan` and Chromium must give the same spans on 99% of FILE's posts.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { launchChromium, root, serve } from "./serve.ts";

const file = process.argv[2];
const texts = parse(readFileSync(file), { columns: true }).map((row) => row.text);
const scan = ["scan", "--input", file, "--format", "jsonl", "--offsets", "utf16", "--threads", "1"];
const lines = execFileSync(join(root, "build/bin/barb"), scan, { encoding: "utf8", maxBuffer: 2 ** 30 });
const native = lines
  .trimEnd()
  .split("\n")
  .map((line) => JSON.parse(line));
assert.equal(native.length, texts.length);

const site = await serve({ barb: join(root, "dist") });
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await page.goto(site.url);
  const web = await page.evaluate(async (texts) => {
    const { createDetector } = await import("/barb/browser.js");
    return (await createDetector()).detect(texts);
  }, texts);
  const offsets = (result) => result.spans.map(({ start, end }) => `${start}-${end}`).join();
  const same = native.filter((result, index) => offsets(result) === offsets(web[index])).length;
  const marked = web.filter((result) => result.toxic).length;
  console.log(`Same spans natively and in Chromium on ${same} of ${texts.length} posts (${marked} marked)`);
  assert(marked > 0 && same >= 0.99 * texts.length);
} finally {
  await browser.close();
  site.close();
}
