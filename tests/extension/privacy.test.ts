import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { built, centreOf, highlighted } from "../web/browser.ts";
import { expect, test } from "../web/fixtures.ts";
import { launchExtension } from "./extension.ts";

test("under default settings the extension makes no network request", async ({ site }, info) => {
  const log = info.outputPath("net-log.json");
  const extension = await launchExtension({ args: [`--log-net-log=${log}`] });
  const page = await extension.context.newPage();
  await page.goto(site.page("<p>You are an idiot.</p><textarea></textarea>"));
  await expect.poll(() => highlighted(page)).toEqual(["idiot"]);
  await page.locator("textarea").fill("You are a moron.");
  await expect(page.locator("barb-warning")).toBeVisible();
  await expect((await extension.popupFor(page)).locator("#count")).toHaveText("1");
  // Shows that the log would catch one.
  const control = site.put("/control", "");
  await extension.context
    .serviceWorkers()[0]
    .evaluate((url) => fetch(url, { mode: "no-cors" }).then(() => true), control);
  await extension.context.close();

  // The browser's own requests, and the addresses that it is told to open, have no origin behind them.
  const { events } = JSON.parse(await readFile(log, "utf8"));
  const requests = events.filter(
    ({ params }) => params?.url && params.initiator && params.initiator !== "not an origin",
  );
  expect(requests.map(({ params }) => params.url)).toEqual([control]);
});

test("the built extension holds no remote address", async () => {
  const folder = join(built, "extension");
  const files = (await readdir(folder, { recursive: true })).filter((name) =>
    /\.(m?js|html|css)$|manifest\.json$/.test(name),
  );
  expect(files).toContain("chrome/worker.js");
  for (const name of files)
    expect((await readFile(join(folder, name), "utf8")).match(/https?:\/\/\S{0,40}/g), name).toBeNull();
});

test("what is taught in a private window takes effect there, and is not kept", async ({ site }) => {
  const extension = await launchExtension();
  const optionsUrl = extension.url("options.html");
  const settings = await extension.context.newPage();
  await settings.goto("chrome://extensions");
  const restarted = extension.context.waitForEvent("serviceworker");
  await settings.evaluate(async (extensionId) => {
    await chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true });
    await chrome.developerPrivate.updateExtensionConfiguration({ extensionId, incognitoAccess: true });
  }, new URL(optionsUrl).hostname);
  await restarted;

  const page = await (await extension.context.browser().newContext()).newPage();
  await page.goto(site.page("<p>You are an idiot.</p><br><br><p>You are a moron.</p>"));
  await expect.poll(() => highlighted(page)).toEqual(["idiot", "moron"]);
  for (const [word, label] of [
    ["idiot", "Not toxic"],
    ["moron", "Always allow this word"],
  ]) {
    await page.mouse.move(...(await centreOf(page, word)));
    await page.getByRole("button", { name: label }).click();
    await expect.poll(() => highlighted(page)).not.toContain(word);
  }

  await settings.goto(optionsUrl);
  await expect(settings.locator("#corrections")).toHaveText("Corrections: 0");
  await expect(settings.getByLabel("Words to always allow")).toHaveValue("");
  await extension.context.close();
});
