import { expect } from "@playwright/test";
import { test } from "./hosts.ts";

async function firstWord(options) {
  const { createDetector } = await import("/barb/browser.js");
  const detector = await createDetector(options);
  return (await detector.detect("You are an idiot.")).spans[0].text;
}

test("runs on two threads in an isolated page", async ({ chromium, site }) => {
  const page = await chromium.newPage();
  await page.goto(site);
  expect(await page.evaluate(firstWord, { threads: 2 })).toBe("idiot");
  expect(page.workers()).toHaveLength(1);
  await page.close();
});

test("works on a page served over plain HTTP", async ({ chromium, site }) => {
  const page = await chromium.newPage();
  await page.goto(site.replace("127.0.0.1", "plain.test"));
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  expect(await page.evaluate(firstWord, { threads: 2 })).toBe("idiot");
  await page.close();
});

test("a wrong assets folder is named, and the right one works afterwards", async ({ chromium, site }) => {
  const page = await chromium.newPage();
  await page.goto(site);
  await expect(page.evaluate(firstWord, { assets: "elsewhere" })).rejects.toThrow(
    /elsewhere\/barb\.wasm.*404/,
  );
  expect(await page.evaluate(firstWord, { assets: "barb" })).toBe("idiot");
  await page.close();
});

test("a download of the runtime that fails once does not spoil the next attempt", async ({
  chromium,
  site,
}) => {
  const page = await chromium.newPage();
  await page.goto(site);
  await page.route("**/ort-*.wasm", (route) => route.abort());
  await expect(page.evaluate(firstWord)).rejects.toThrow("ort-wasm-simd-threaded.wasm");
  await page.unrouteAll();
  expect(await page.evaluate(firstWord)).toBe("idiot");
  await page.close();
});
