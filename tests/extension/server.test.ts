import { cp, truncate } from "node:fs/promises";
import { join } from "node:path";
import { built, highlighted } from "../web/browser.ts";
import { launchExtension } from "./extension.ts";
import { expect, test } from "./fixtures.ts";

const key = "test-key-0123456789abcdef";

async function saveServer(options, use, address = "", typedKey = key) {
  await options.getByLabel("Use a server").selectOption(use);
  await options.getByLabel("Address").fill(address);
  await options.getByLabel("Key").fill(typedKey);
  await options.getByRole("button", { name: "Save" }).click();
  return options.locator("#server + output");
}

test("a server is used always until it fails, and its key stays out of content scripts", async ({
  page,
  site,
  extension,
  serve,
}) => {
  const server = await serve("--api-key", key);
  const options = await extension.open("options.html");
  await expect(await saveServer(options, "always", server.address, "wrong")).toContainText("401");
  await expect(await saveServer(options, "always", server.address)).toHaveText("Saved.");
  await page.goto(site.page("<p>🤣 You are an idiot.</p>"));
  await expect.poll(() => highlighted(page)).toEqual(["idiot"]);
  const popup = await extension.popupFor(page);
  await expect(popup.locator("#engine")).toHaveText("Running on your server.");

  const areas = await options.evaluate(() =>
    Promise.all(["local", "sync", "session"].map((area) => chrome.storage[area].get())),
  );
  expect(JSON.stringify(areas)).not.toContain(key);

  await server.stop();
  await page.evaluate(() => document.body.append("You are a moron."));
  await expect.poll(() => highlighted(page)).toEqual(["idiot", "moron"]);
  await expect(popup.locator("#engine")).toContainText("Running on this device.");
  await expect(await saveServer(options, "never", "", "")).toHaveText("Saved.");
});

test("when the local engine cannot start, the badge says so, text is shown, and a server can take over", async ({
  site,
  serve,
}, info) => {
  const server = await serve("--api-key", key);
  const folder = info.outputPath("extension");
  await cp(join(built, "extension/chrome"), folder, { recursive: true });
  await truncate(join(folder, "model/tokenizer.json"), 1000);
  const extension = await launchExtension({ folder });
  await extension.configure({ mode: "cover" });
  const page = await extension.context.newPage();
  await page.goto(site.page("<p>You are an idiot.</p>"));
  await expect.poll(() => extension.badge(page)).toBe("!");
  await expect.poll(() => page.evaluate(() => CSS.highlights.size)).toBe(0);
  const popup = await extension.popupFor(page);
  await expect(popup.locator("#engine")).toContainText(/has failed.*tokenizer\.json/);

  await expect(await saveServer(extension.control, "fallback", server.address)).toHaveText("Saved.");
  await expect.poll(() => highlighted(page, "barb-cover")).toEqual(["idiot"]);
  await expect(popup.locator("#engine")).toContainText("Running on your server.");
  await expect.poll(() => extension.badge(page)).toBe("1");
  await extension.context.close();
});

test("choosing 'Never' stops the sending at once", async ({ page, site, extension, serve }) => {
  const server = await serve("--api-key", key);
  await expect(await saveServer(extension.control, "always", server.address)).toHaveText("Saved.");
  await page.goto(site.page("<p>You are an idiot.</p>"));
  const popup = await extension.popupFor(page);
  await expect(popup.locator("#engine")).toHaveText("Running on your server.");
  await extension.control.getByLabel("Use a server").selectOption("never");
  await expect(popup.locator("#engine")).toHaveText("Running on this device.");
});
