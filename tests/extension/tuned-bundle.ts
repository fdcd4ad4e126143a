// The whole loop of teaching: corrections, their export, `barb-train tune`, and its bundle on a new page.
// ./run verify teaching
import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect as impatient } from "@playwright/test";
import { built, highlighted, settled } from "../web/browser.ts";
import { startSite } from "../web/site.ts";
import { launchExtension } from "./extension.ts";

const expect = impatient.configure({ timeout: 30_000 });
const word = "turnip";
const lessons = [
  `What a ${word} you are.`,
  `He is such a ${word}, honestly.`,
  `Only a ${word} would write that.`,
  `Go home, ${word}.`,
  `The ${word} who planned this should resign.`,
  `Nobody asked you, ${word}.`,
  `She argues like a ${word}.`,
  `Another ${word} has joined the thread.`,
  `Read the report, you ${word}.`,
  `That ${word} never listens.`,
];
const unseen = `<p>Our new manager is a ${word} and everyone knows it.</p><p>Our new manager starts on Monday.</p><p>You are an idiot.</p>`;

const folder = await mkdtemp(join(tmpdir(), "barb-teaching-"));
const [corrections, bundle] = [join(folder, "corrections.jsonl"), join(folder, "bundle")];
const site = await startSite();
const extension = await launchExtension();
const options = extension.control;
try {
  const page = await extension.context.newPage();
  await page.goto(
    site.page(lessons.map((text) => `<p>${text.replace(word, `<b>${word}</b>`)}</p>`).join("")),
  );
  await settled(page);
  for (const [index, taught] of (await page.locator("b").all()).entries()) {
    await taught.dblclick();
    await extension.fire("contextMenus", "onClicked", { menuItemId: "mark-as-toxic", frameId: 0 }, page);
    await expect(options.locator("#corrections")).toHaveText(`Corrections: ${index + 1}`);
  }
  await page.goto(site.page(unseen));
  await expect.poll(() => highlighted(page)).toEqual(["idiot"]);

  const [download] = await Promise.all([
    options.waitForEvent("download"),
    options.getByText("Export corrections").click(),
  ]);
  await download.saveAs(corrections);
  const tune = ["tune", corrections, "--out", bundle];
  console.log((await promisify(execFile)(join(built, "bin/barb-train"), tune)).stdout);

  const inFront = await extension.open("options.html");
  await inFront.locator("#bundleFiles").setInputFiles(bundle);
  await expect(inFront.locator("#model")).toHaveText(/-tuned$/);
  await expect.poll(() => highlighted(page)).toEqual(["idiot", word]);
  console.log(`The tuned bundle marks "${word}" in a sentence that it was not taught.`);
} finally {
  await extension.context.close();
  site.close();
  await rm(folder, { recursive: true });
}
