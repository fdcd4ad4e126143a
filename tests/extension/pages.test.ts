import { join } from "node:path";
import { centreOf, coloursIn, highlighted, settled } from "../web/browser.ts";
import { bundle, html } from "../web/site.ts";
import { expect, test } from "./fixtures.ts";

const insult = "You are an idiot.";
const isRose = (colour) => {
  const [red, green] = colour.split(",").map(Number);
  return red - green > 40;
};

test("an insult in nested shadow roots, open or closed, added after load, is marked", async ({
  page,
  site,
}) => {
  await page.goto(site.page('<div id="empty"></div><late-comment></late-comment><p>What a moron.</p>'));
  await expect.poll(() => highlighted(page)).toEqual(["moron"]);
  await page.evaluate((insult) => {
    const outer = document.querySelector("#empty").attachShadow({ mode: "open" });
    outer
      .appendChild(document.createElement("div"))
      .attachShadow({ mode: "closed" }).innerHTML = `<p>${insult}</p>`;
  }, insult);
  await expect.poll(() => highlighted(page)).toEqual(["idiot", "moron"]);
  expect((await coloursIn(page, await page.locator("#empty").boundingBox())).some(isRose)).toBe(true);

  await page.evaluate(() => {
    class LateComment extends HTMLElement {
      constructor() {
        super().attachShadow({ mode: "open" }).append("You are stupid.");
      }
    }
    customElements.define("late-comment", LateComment);
  });
  await expect.poll(() => highlighted(page)).toEqual(["idiot", "moron", "stupid"]);
});

test("late comments, reset text nodes and route changes are followed", async ({ page, site, extension }) => {
  await page.goto(
    site.page(
      `<main></main><script>setTimeout(() => document.querySelector("main").innerHTML = "<p>${insult}</p>", 3000)</script>`,
    ),
  );
  await expect.poll(() => highlighted(page)).toEqual(["idiot"]);
  const reset = (text) => page.evaluate((text) => (document.querySelector("p").firstChild.data = text), text);
  await reset(insult);
  await expect.poll(() => highlighted(page)).toEqual(["idiot"]);
  await reset("You are a moron.");
  await expect.poll(() => highlighted(page)).toEqual(["moron"]);
  await expect.poll(() => extension.badge(page)).toBe("1");

  await page.evaluate(() => {
    history.pushState(null, "", "/next");
    document.querySelector("main").innerHTML = "<p>Welcome back.</p>";
  });
  await expect.poll(() => highlighted(page)).toEqual([]);
  await expect.poll(() => extension.badge(page)).toBe("");
});

test("tags inside a word do not split it, a line break does, and the text decides the language", async ({
  page,
  site,
}) => {
  await page.goto(
    site.put("/french.html", html("<p>you id<b>io</b>t</p><p>you<br>idiot</p><p>🤣 you moron</p>", "fr")),
  );
  await expect.poll(() => highlighted(page)).toEqual(["idiot", "idiot", "moron"]);
});

test("React removes and restores a marked text node without an exception", async ({ page, site }) => {
  site.put("/react.js", await bundle(join(import.meta.dirname, "react-page.js")));
  await page.goto(site.page('<main></main><script src="/react.js"></script>'));
  for (const marks of [["idiot"], [], ["idiot"]]) {
    await expect.poll(() => highlighted(page)).toEqual(marks);
    await page.getByText("Toggle").click();
  }
});

test("every kind of frame is marked, under the tab's site setting", async ({ page, site, extension }) => {
  const crossOrigin = site.page(insult).replace("127.0.0.1", "comments.test");
  await extension.configure({ sites: { "comments.test": false } });
  await page.goto(
    site.page(`<iframe srcdoc="${insult}"></iframe><iframe src="${crossOrigin}"></iframe><iframe sandbox="allow-scripts" srcdoc="${insult}"></iframe>
      <iframe></iframe><script>frames[3].document.body.append("${insult}")</script>`),
  );
  const marks = () =>
    Promise.all(
      page
        .mainFrame()
        .childFrames()
        .map((frame) => highlighted(frame)),
    );
  await expect.poll(marks).toEqual(Array(4).fill(["idiot"]));
  await expect.poll(() => extension.badge(page)).toBe("4");
  await extension.configure({ sites: { "127.0.0.1": false } });
  await expect.poll(marks).toEqual(Array(4).fill([]));
});

test("a blank window follows the setting of the site that opened it", async ({ page, site, extension }) => {
  await page.goto(site.page(""));
  const [blank] = await Promise.all([
    page.waitForEvent("popup"),
    page.evaluate((insult) => open().document.body.append(insult), insult),
  ]);
  await expect.poll(() => highlighted(blank)).toEqual(["idiot"]);
  await extension.configure({ sites: { "127.0.0.1": false } });
  await expect.poll(() => highlighted(blank)).toEqual([]);
});

test("marks and warnings look right under hostile styles, a strict policy, and dark or forced colours", async ({
  page,
  site,
}) => {
  const comment = `<p>${insult}</p><textarea rows="3" cols="40"></textarea>`;
  const warningSize = async () => {
    await page.locator("textarea").fill(insult);
    await expect(page.locator("barb-warning")).toBeVisible();
    const { width, height } = await page.locator("barb-warning").boundingBox();
    return { width, height };
  };
  await page.goto(site.page(comment));
  const plain = await warningSize();

  site.put(
    "/hostile.css",
    `html { background: #111; color: #eee } textarea { background: #222; color: #eee } ::backdrop { background: red }
     div, span, button, [popover] { padding: 40px !important; font-size: 40px !important; display: none !important }`,
  );
  const strict = {
    "Content-Security-Policy":
      "default-src 'none'; style-src 'self'; require-trusted-types-for 'script'; trusted-types 'none'",
  };
  await page.goto(site.page(`<link rel="stylesheet" href="/hostile.css">${comment}`, strict));
  expect(await warningSize()).toEqual(plain);
  await expect(page.locator("barb-warning .panel")).toHaveCSS("color-scheme", "dark");
  expect(await coloursIn(page, { x: 900, y: 600, width: 10, height: 10 })).toEqual(["17,17,17"]);
  await expect.poll(() => highlighted(page)).toEqual(["idiot"]);
  const [x, y] = await centreOf(page, "idiot");
  const aroundMark = () => coloursIn(page, { x: x - 10, y: y - 7, width: 20, height: 2 });
  expect((await aroundMark()).some(isRose)).toBe(true);

  await page.emulateMedia({ forcedColors: "active" });
  expect(await warningSize()).toEqual(plain);
  expect(await aroundMark()).not.toContain("255,255,255");
});

test("a page cannot press our buttons", async ({ page, site }) => {
  await page.goto(site.page(`<p>${insult}</p>`));
  await expect.poll(() => highlighted(page)).toEqual(["idiot"]);
  await page.mouse.move(...(await centreOf(page, "idiot")));
  await expect(page.locator("barb-card")).toContainText("Insult");
  await page.locator("barb-card button").evaluateAll((buttons) => buttons.map((button) => button.click()));
  await settled(page);
  await expect(page.locator("barb-card")).toBeVisible();
  expect(await highlighted(page)).toEqual(["idiot"]);
});

test("30 tabs share one model", async ({ page, site, extension }) => {
  const address = site.page(insult);
  await page.goto(address);
  await page.evaluate((address) => Array.from({ length: 29 }, () => open(address).closed), address);
  await expect
    .poll(() => extension.context.pages().filter((tab) => tab.url() === address).length, { timeout: 90_000 })
    .toBe(30);
  for (const tab of extension.context.pages().filter((tab) => tab.url() === address)) {
    await expect.poll(() => highlighted(tab)).toEqual(["idiot"]);
  }
  expect(await extension.targets("worker")).toHaveLength(1);
});
