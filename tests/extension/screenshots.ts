// Retakes the pictures in docs/images from the build: node tests/extension/screenshots.ts
import { join } from "node:path";
import { expect } from "@playwright/test";
import { centreOf, highlighted, root } from "../web/browser.ts";
import { startSite } from "../web/site.ts";
import { launchExtension } from "./extension.ts";

const comments = [
  ["reader_12 · 2 h", "The new cycle lanes have cut ten minutes from my trip to work."],
  ["reader_48 · 1 h", "Whoever planned them is a moron, and the whole idea is stupid."],
  ["reader_07 · 40 min", "I hate the roadworks too, but the traffic counts look better."],
];

const thread = `<link rel="stylesheet" href="/theme.css">
  <main class="card stack" style="margin: 18px; padding-bottom: 58px">
    <div class="thread">${comments.map(([by, text]) => `<article><span class="muted">${by}</span><p>${text}</p></article>`).join("")}</div>
    <textarea rows="2" spellcheck="false" style="margin-top: 6px"></textarea>
  </main>`;

const folder = process.argv[2] ?? join(root, "docs/images");
const site = await startSite();
const extension = await launchExtension({ deviceScaleFactor: 2, viewport: { width: 680, height: 500 } });
const save = (page, name, options) =>
  page.locator("body").screenshot({ path: join(folder, `${name}.png`), ...options });
const patiently = expect.configure({ timeout: 60_000 });

try {
  const page = await extension.context.newPage();
  await page.goto(site.page(thread).replace("127.0.0.1", "forum.test"));
  await page.addStyleTag({ content: "body { display: flow-root }" });
  await page.locator("textarea").fill("Only an idiot would say that. Read the report first.");
  await patiently(page.locator("barb-warning")).toBeVisible();
  await patiently.poll(() => highlighted(page)).toContain("moron");
  await save(page, "marks");

  const popup = await extension.popupFor(page);
  await patiently(popup.locator("#count")).toHaveText(/[1-9]/);
  await save(popup, "popup");

  await page.emulateMedia({ colorScheme: "dark" });
  await page.locator("textarea").evaluate((field) => field.remove());
  await page.addStyleTag({ content: "main { padding-bottom: 22px !important }" });
  await extension.configure({ mode: "cover" });
  await patiently.poll(() => highlighted(page, "barb-cover")).toContain("moron");
  await page.mouse.move(...(await centreOf(page, "moron", "barb-cover")));
  await patiently(page.locator("barb-card")).toBeVisible();
  await save(page, "cover");

  await extension.configure({ sites: { "example.org": false }, allowedWords: ["clown"] });
  await page.emulateMedia({ colorScheme: "light" });
  await page.setViewportSize({ width: 1100, height: 800 });
  await page.goto(extension.url("options.html"));
  await patiently(page.locator("#model")).not.toBeEmpty();
  await save(page, "options", { scale: "css" });

  await page.goto(site.url("/index.html"));
  await patiently(page.locator("barb-warning")).toBeVisible();
  await patiently.poll(() => highlighted(page)).toContain("moron");
  await save(page, "demo", { scale: "css" });
} finally {
  await extension.context.close();
  site.close();
}
