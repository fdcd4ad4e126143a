import { readFile } from "node:fs/promises";
import { accessibilityViolations, highlighted } from "../web/browser.ts";
import { expect, test } from "./fixtures.ts";

const comments = '<p>You are an idiot.</p><p style="margin-top: 2000px">You are a moron.</p>';

test("the popup counts, steps through marks, and changes the open tab at once", async ({
  page,
  site,
  extension,
}) => {
  await page.goto(site.page(comments));
  const popup = await extension.popupFor(page);
  await expect(popup.locator("#count")).toHaveText("2");
  await expect(popup.getByText("a language that the model does not cover")).toBeHidden();
  await expect(popup.locator("#engine")).toHaveText("Running on this device.");

  await popup.getByRole("button", { name: "Previous mark" }).click();
  await expect(page.getByText("moron")).toBeInViewport();
  await popup.getByRole("button", { name: "Next mark" }).click();
  await expect(page.getByText("idiot")).toBeInViewport();
  await expect(page.locator("barb-card")).toContainText("Insult");

  await popup.getByLabel("Cover comments").check();
  await expect.poll(() => highlighted(page, "barb-cover")).toEqual(["You are a moron.", "You are an idiot."]);
  await popup.getByRole("switch", { name: "127.0.0.1" }).click();
  await expect.poll(() => page.evaluate(() => CSS.highlights.size)).toBe(0);
  await expect(popup.locator("#count")).toHaveText("0");
});

test("the popup says that French is left alone, for as long as the page has any", async ({
  page,
  site,
  extension,
}) => {
  const french =
    "Le train a du retard ce matin, et les voyageurs attendent sur le quai depuis plus d'une heure. " +
    "La direction promet de rembourser les billets avant la fin de la semaine prochaine.";
  await page.goto(site.page(`<p id="french">${french}</p><p>You are an idiot.</p>`));
  const notice = (await extension.popupFor(page)).getByText("a language that the model does not cover");
  await expect(notice).toBeVisible();
  await expect.poll(() => highlighted(page)).toEqual(["idiot"]);
  await page.locator("#french").evaluate((paragraph) => paragraph.remove());
  await expect(notice).toBeHidden();
});

test("the shortcuts step through frames, past hidden marks, and round again", async ({
  page,
  site,
  extension,
}) => {
  await page.goto(
    site.page(
      '<p hidden>You are an idiot.</p><p>You are a moron.</p><iframe srcdoc="You are an idiot."></iframe>',
    ),
  );
  await expect.poll(() => extension.badge(page)).toBe("3");
  const [top, inner] = page.frames();
  for (const [command, frame] of [
    ["next", top],
    ["next", inner],
    ["next", top],
    ["previous", inner],
  ]) {
    await extension.fire("commands", "onCommand", `${command}-mark`, page);
    await expect(frame.locator("barb-card")).toBeVisible();
    await expect(frame.locator("barb-card button").first()).toBeFocused();
    await page.keyboard.press("Escape");
    await expect(frame.locator("barb-card")).toHaveCount(0);
  }
});

test("the shortcuts reveal what is on the screen, and switch the site", async ({ page, site, extension }) => {
  await extension.configure({ mode: "cover" });
  await page.goto(site.page(comments));
  await expect.poll(() => highlighted(page, "barb-cover")).toEqual(["idiot", "moron"]);
  await extension.fire("commands", "onCommand", "reveal", page);
  await expect.poll(() => highlighted(page, "barb-cover")).toEqual(["moron"]);
  await extension.fire("commands", "onCommand", "toggle-site", page);
  await expect.poll(() => page.evaluate(() => CSS.highlights.size)).toBe(0);
});

test("words, categories and site rules in the options reach an open tab", async ({
  page,
  site,
  extension,
}) => {
  await page.goto(
    site.page(`${comments}<p>We grow turnips in the garden.</p>`).replace("127.0.0.1", "forum.example.test"),
  );
  await expect.poll(() => highlighted(page)).toEqual(["idiot", "moron"]);
  const options = await extension.open("options.html");
  await options.getByLabel("Words to always allow").fill("IDIOT");
  await options.getByLabel("Words to always mark").fill("swedes, half-wit");
  await expect(options.locator("output.error")).toContainText('"half-wit" is more than one word');
  await options.getByLabel("Words to always mark").fill("swedes, turnips\nI like");
  await expect(options.locator("output.error")).toContainText('"i like" is more than one word');
  await expect.poll(() => highlighted(page)).toEqual(["moron", "turnips"]);
  for (const category of await options.locator("#categories input").all()) await category.uncheck();
  await expect.poll(() => highlighted(page)).toEqual(["turnips"]);

  await options.getByLabel("Make an exception").fill("https://www.Example.test/some/page");
  await options.getByRole("button", { name: "Add" }).click();
  await expect.poll(() => highlighted(page)).toEqual([]);
  await options.getByRole("button", { name: "Remove the rule for example.test" }).click();
  await expect.poll(() => highlighted(page)).toEqual(["turnips"]);
});

test("settings survive an export and import, and a bad file changes nothing", async ({ page, extension }) => {
  await extension.configure({ mode: "cover", allowedWords: ["clown"] });
  await page.goto(extension.url("options.html"));
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Export settings").click(),
  ]);
  const exported = await readFile(await download.path(), "utf8");
  await extension.configure({});

  const upload = (text) =>
    page
      .locator("#settingsFile")
      .setInputFiles({ name: "mine.json", mimeType: "application/json", buffer: Buffer.from(text) });
  await upload(`\uFEFF${exported}`);
  await expect(page.getByLabel("Cover words")).toBeChecked();
  const refusals = [
    ["{", /^mine\.json: .*JSON/],
    ["[]", /not a Barb settings file/],
    ['{"format_version": 2}', /"format_version": 2/],
    ['{"format_version": 1, "mode": "<b>loud</b>"}', /"mode": "<b>loud<\/b>"/],
  ];
  for (const [text, message] of refusals) {
    await upload(text);
    await expect(page.locator("output.error")).toHaveText(message);
  }
  await expect(page.getByLabel("Words to always allow")).toHaveValue("clown");
});

test("the first-run page is a place to try it", async ({ page, extension }) => {
  await page.goto(extension.url("welcome.html"));
  await expect.poll(() => highlighted(page)).toEqual(["idiot"]);
  await page.locator("textarea").fill("You are a moron.");
  await expect(page.getByRole("alert")).toContainText("moron");
});

test("axe finds nothing in the extension's pages and cards, and every string has its message", async ({
  page,
  site,
  extension,
}) => {
  await extension.configure({ sites: { "example.test": false } });
  await page.goto(site.page(`<main><h1>Thread</h1>${comments}</main>`));
  const popup = await extension.popupFor(page);
  await popup.getByRole("button", { name: "Next mark" }).click();
  await expect(page.locator("barb-card")).toBeVisible();
  expect(await accessibilityViolations(page)).toEqual([]);

  for (const own of [popup, await extension.open("options.html"), await extension.open("welcome.html")]) {
    await expect(own.locator("[data-text]:empty")).toHaveCount(0);
    for (const colorScheme of ["light", "dark"]) {
      await own.emulateMedia({ colorScheme });
      expect(await accessibilityViolations(own)).toEqual([]);
    }
  }
});
