// What a user of the extension and the widget waits for: ./run bench extension
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { launchExtension } from "../../extension/extension.ts";
import { built } from "../../web/browser.ts";
import { startSite } from "../../web/site.ts";
import { chatPage, runChat, thread } from "../../web/threads.ts";

const runs = Number(process.argv[2] ?? 5);
const site = await startSite();
const extension = await launchExtension({ viewport: { width: 1280, height: 800 } });
const rows = [];
const report = (measure, values, target) => {
  const sorted = values.toSorted((first, second) => first - second).map((value) => Number(value.toFixed(1)));
  rows.push({ measure, median: sorted[sorted.length >> 1], worst: sorted.at(-1), target });
};

async function repeat(address, measure, count = runs) {
  const values = [];
  for (let run = 0; run < count; run++) {
    const page = await extension.context.newPage();
    await page.goto(address);
    values.push(await measure(page));
    await page.close();
  }
  return values;
}

/** Runs in the page. The clock starts once the page has laid out its own comments, scrolled to the middle. */
async function markThread(comments) {
  const frame = () => new Promise(requestAnimationFrame);
  await frame();
  document.querySelector("main").innerHTML = comments;
  // The last comment on the screen is an insult, so its mark comes after the others' verdicts.
  const last = document.querySelector("#c2503");
  last.scrollIntoView({ block: "end" });
  const started = performance.now();

  // This frame, which lays out and paints the comments, is the page's own work.
  await new Promise((resolve) => setTimeout(resolve));
  const tasks = [0];
  const ours = performance.now();
  new PerformanceObserver((list) =>
    tasks.push(
      ...list
        .getEntries()
        .filter(({ startTime }) => startTime >= ours)
        .map(({ duration }) => duration),
    ),
  ).observe({ type: "longtask" });

  const marked = (comment) =>
    ["barb-mark", "barb-cover"].some((name) =>
      [...(CSS.highlights.get(name) ?? [])].some((range) => comment.contains(range.startContainer)),
    );
  while (!marked(last)) await frame();
  const visibleMs = performance.now() - started;
  for (let step = 0; step < 20; step++) {
    scrollBy(0, 400);
    await new Promise((resolve) => setTimeout(resolve, 150));
  }
  return { visibleMs, longestTaskMs: Math.max(...tasks) };
}

const threadPage = site.page("<main></main>");
const comments = thread(5000);
// The first run only loads the model.
await repeat(threadPage, (page) => page.evaluate(markThread, comments), 1);
const warm = await repeat(threadPage, (page) => page.evaluate(markThread, comments));
report(
  "5,000 comments: visible ones marked, warm (ms)",
  warm.map(({ visibleMs }) => visibleMs),
  300,
);

const cold = await repeat(threadPage, async (page) => {
  for (const type of ["background_page", "service_worker"]) {
    await extension.kill(type);
    while ((await extension.targets(type)).length > 0) await page.waitForTimeout(50);
  }
  return page.evaluate(markThread, comments);
});
report(
  "5,000 comments: visible ones marked, cold (ms)",
  cold.map(({ visibleMs }) => visibleMs),
  1500,
);

await extension.configure({ mode: "cover" });
const covered = await repeat(threadPage, (page) => page.evaluate(markThread, comments));
report(
  "Longest task of 50 ms or more, or 0 (ms)",
  [...warm, ...cold, ...covered].map(({ longestTaskMs }) => longestTaskMs),
  50,
);

const chats = await repeat(site.page(chatPage), (page) => page.evaluate(runChat, 500), Math.ceil(runs / 2));
report(
  "Chat at 50 a second: longest wait for a verdict (ms)",
  chats.map(({ longestPendingMs }) => longestPendingMs),
  1000,
);
report(
  "Chat at 50 a second: insults shown in a frame",
  chats.map(({ exposed }) => exposed),
  0,
);
await extension.configure({});

const warnings = await repeat(site.page("<textarea></textarea>"), async (page) => {
  await page.locator("textarea").pressSequentially("I read the whole report, and you are an", { delay: 30 });
  await page.evaluate(() => {
    addEventListener("input", () => (window.typed = performance.now()));
    new MutationObserver(
      () => (window.delay ??= document.querySelector("barb-warning") && performance.now() - typed),
    ).observe(document.documentElement, { childList: true });
  });
  await page.keyboard.insertText(" idiot");
  return (await page.waitForFunction(() => window.delay)).jsonValue();
});
report("Warning after the last keystroke (ms)", warnings, 300);

const idle = await repeat(
  site.page(thread(50)),
  async (page) => {
    const devtools = await extension.context.newCDPSession(page);
    await devtools.send("Performance.enable");
    const scriptSeconds = async () =>
      (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ScriptDuration")
        .value;
    await page.waitForTimeout(12_000);
    const before = await scriptSeconds();
    await page.waitForTimeout(5000);
    return 1000 * ((await scriptSeconds()) - before);
  },
  1,
);
report("Script time of an idle tab with marks, in 5 s (ms)", idle, 0);

await repeat(
  site.page('<script type="module" src="/barb/widget.js"></script><textarea data-barb></textarea>'),
  async (page) => {
    const loaded = () =>
      Promise.all(
        [...new Set(site.requests.map(({ path }) => path))]
          .filter((path) => path.startsWith("/barb/"))
          .map((path) => readFile(join(built, "demo", path))),
      );
    const total = (files, compress) => files.reduce((sum, file) => sum + compress(file).length, 0);
    report("Widget before focus, uncompressed (kB)", [total(await loaded(), (file) => file) / 1e3], 30);
    await page.evaluate(() => addEventListener("barb-result", () => (window.checked = true)));
    await page.locator("textarea").fill("Hello.");
    await page.waitForFunction(() => window.checked);
    const brotli = (file) => brotliCompressSync(file, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } });
    report("Widget after focus, gzip (MB)", [total(await loaded(), gzipSync) / 1e6], 16);
    report("Widget after focus, Brotli (MB)", [total(await loaded(), brotli) / 1e6], 16);
  },
  1,
);

console.table(rows);
await extension.context.close();
site.close();
