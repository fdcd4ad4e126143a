import { highlighted } from "../web/browser.ts";
import { thread } from "../web/threads.ts";
import { expect, test } from "./fixtures.ts";

test("the marks still arrive when the worker, the service worker and the offscreen document die in mid-scan", async ({
  page,
  site,
  extension,
}) => {
  await page.goto(site.page("<main></main>"));
  const marks = async () => (await highlighted(page)).length;
  // A page that keeps adding comments is in mid-scan however fast the machine is.
  await page.evaluate((comments) => {
    const waiting = [...Range.prototype.createContextualFragment.call(new Range(), comments).children];
    window.feed = setInterval(() => document.querySelector("main").append(...waiting.splice(0, 2)), 100);
  }, thread(3000));

  for (const type of ["worker", "service_worker", "background_page"]) {
    const before = await marks();
    await expect.poll(marks).toBeGreaterThan(before);
    await extension.kill(type);
  }
  const insults = await page.evaluate(() => {
    clearInterval(feed);
    document.querySelector("main").append("You are an idiot.");
    return document.querySelector("main").textContent.match(/idiot/g);
  });
  await expect.poll(() => highlighted(page)).toEqual(insults);
  await expect.poll(() => extension.badge(page)).toBe(String(insults.length));
  expect(await extension.targets("worker")).toHaveLength(1);
});
