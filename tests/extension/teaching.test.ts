import { cp, readFile, truncate, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { built, centreOf, highlighted } from "../web/browser.ts";
import { expect, test } from "./fixtures.ts";

async function pressOnCard(page, word, label) {
  await page.mouse.move(...(await centreOf(page, word)));
  await page.getByRole("button", { name: label }).click();
}

test("corrections take effect at once, last, and export in code points", async ({
  page,
  site,
  extension,
}) => {
  await page.goto(
    site.page(
      "<p>You are an idiot.</p><div><template shadowrootmode='open'><p>🙂 I grew <b>turnip</b> this year.</p></template></div>",
    ),
  );
  await expect.poll(() => highlighted(page)).toEqual(["idiot"]);
  await pressOnCard(page, "idiot", "Not toxic");
  await expect.poll(() => highlighted(page)).toEqual([]);

  await page.getByText("turnip", { exact: true }).dblclick();
  await extension.fire("contextMenus", "onClicked", { menuItemId: "mark-as-toxic", frameId: 0 }, page);
  await expect.poll(() => highlighted(page)).toEqual(["turnip"]);
  await page.reload();
  await expect.poll(() => highlighted(page)).toEqual(["turnip"]);

  const options = await extension.open("options.html");
  const [download] = await Promise.all([
    options.waitForEvent("download"),
    options.getByText("Export corrections").click(),
  ]);
  const lines = (await readFile(await download.path(), "utf8")).trimEnd().split("\n");
  expect(lines.map((line) => JSON.parse(line))).toEqual([
    { format_version: 1, text: "You are an idiot.", spans: [], toxic: false },
    { format_version: 1, text: "🙂 I grew turnip this year.", spans: [[9, 15]], toxic: true },
  ]);

  options.on("dialog", (dialog) => dialog.accept());
  await options.getByText("Delete all").click();
  await expect.poll(() => highlighted(page)).toEqual(["idiot"]);
});

test("'Always allow this word' holds for every text", async ({ page, site, extension }) => {
  await page.goto(
    site.page("<p>You are an IDIOT.</p><p>You are a moron.</p><p>Only an idiot would say so.</p>"),
  );
  await expect.poll(() => highlighted(page)).toEqual(["IDIOT", "idiot", "moron"]);
  await pressOnCard(page, "IDIOT", "Always allow this word");
  await expect.poll(() => highlighted(page)).toEqual(["moron"]);
  await expect(extension.control.getByLabel("Words to always allow")).toHaveValue("idiot");
});

test("a mark of two words offers to allow both", async ({ page, site, extension }) => {
  await extension.configure({ markedWords: ["mouldy", "turnip"] });
  await page.goto(site.page("<p>I threw out a mouldy turnip today.</p>"));
  await expect.poll(() => highlighted(page)).toEqual(["mouldy turnip"]);
  await pressOnCard(page, "mouldy", "Always allow these words");
  await expect.poll(() => highlighted(page)).toEqual([]);
  await expect(extension.control.getByLabel("Words to always allow")).toHaveValue("mouldy\nturnip");
});

test("another bundle loads, and one that is cut in half is refused by name", async ({
  page,
  site,
  extension,
}, info) => {
  const [silent, damaged] = [info.outputPath("silent"), info.outputPath("damaged")];
  for (const folder of [silent, damaged])
    await cp(join(built, "extension/chrome/model"), folder, { recursive: true });
  const manifest = JSON.parse(await readFile(join(silent, "barb.json"), "utf8"));
  const { weights } = manifest.members[0];
  await truncate(join(damaged, weights), manifest.files[weights].bytes >> 1);
  for (const thresholds of Object.values(manifest.decoding.thresholds))
    Object.assign(thresholds, { post: 1, word: 1, sentence: 1 });
  await writeFile(join(silent, "barb.json"), JSON.stringify({ ...manifest, name: "silent" }));

  await page.goto(site.page("<p>You are an idiot.</p>"));
  await expect.poll(() => highlighted(page)).toEqual(["idiot"]);
  const options = await extension.open("options.html");
  await options.locator("#bundleFiles").setInputFiles(damaged);
  await expect(options.locator("output.error")).toContainText(weights);
  await expect(options.locator("#model")).toHaveText("Model: built in");

  await options.locator("#bundleFiles").setInputFiles(silent);
  await expect(options.locator("#model")).toHaveText("Model: silent");
  await expect.poll(() => highlighted(page)).toEqual([]);
  await options.getByText("Use the built-in model").click();
  await expect.poll(() => highlighted(page)).toEqual(["idiot"]);
});
