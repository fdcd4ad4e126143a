// The main scenarios in Firefox: ./run verify firefox. Screenshots go to test-results/firefox.
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { expect as impatient } from "@playwright/test";
import { manifestFor } from "../../extension/manifest.ts";
import { centreOf, highlighted, root } from "../web/browser.ts";
import { startSite } from "../web/site.ts";
import { launchFirefox } from "./webdriver.ts";

const expect = impatient.configure({ timeout: 30_000 });
const insult = "You are an idiot.";
const site = await startSite();
const firefox = await launchFirefox(manifestFor("firefox", "0").browser_specific_settings.gecko.id);
after(async () => {
  site.close();
  await firefox.close();
});

// The first-run page opens in front.
await expect.poll(() => firefox.call("/window/handles")).toHaveLength(2);
const [first, second] = await firefox.call("/window/handles");
const show = (handle) => firefox.call("/window", { handle });
await show(second);

const warning = () =>
  firefox.evaluate(() =>
    [...document.querySelectorAll("barb-warning")].map(
      ({ shadowRoot }) => shadowRoot.querySelector("[role=alert]").textContent,
    ),
  );

async function screenshot(name) {
  await mkdir(join(root, "test-results/firefox"), { recursive: true });
  await writeFile(
    join(root, `test-results/firefox/${name}.png`),
    await firefox.call("/screenshot"),
    "base64",
  );
}

async function inOptions(action) {
  await show(first);
  await firefox.goto(firefox.url("options.html"));
  await expect.poll(() => firefox.evaluate(() => document.querySelector("#model").textContent)).toBeTruthy();
  await action();
  await show(second);
}

const moveTo = ([x, y]) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) });
const clickAt = (point) =>
  firefox.pointer(moveTo(point), { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 });

test("the first-run page is marked", async () => {
  await firefox.goto(firefox.url("welcome.html"));
  await expect.poll(() => highlighted(firefox)).toEqual(["idiot"]);
});

test("a page, its later content, closed shadow roots and frames are marked, under a strict policy", async () => {
  const policy = { "Content-Security-Policy": "default-src 'none'" };
  await firefox.goto(
    site.page(`<p>you id<b>io</b>t</p><p>A fair point.</p><iframe srcdoc="${insult}"></iframe>`, policy),
  );
  await expect.poll(() => highlighted(firefox)).toEqual(["idiot"]);
  await firefox.evaluate(() => {
    document.body.appendChild(document.createElement("div")).attachShadow({ mode: "closed" }).innerHTML =
      "<p>You are a moron.</p>";
  });
  await expect.poll(() => highlighted(firefox)).toEqual(["idiot", "moron"]);
  await expect.poll(() => firefox.evaluate(() => frames[0].CSS.highlights.size)).toBe(1);
  const colour = await firefox.evaluate(
    () => getComputedStyle(document.querySelector("p"), "::highlight(barb-mark)").backgroundColor,
  );
  expect(colour).toContain("244, 63, 94");
  await screenshot("marks");
});

test("a textarea and an editor get their underline and warning, and a password field does not", async () => {
  await firefox.goto(
    site.page(
      "<input type='password'><p><textarea cols='40'></textarea></p><br><br><div contenteditable>.</div>",
    ),
  );
  await firefox.type("input", "You are stupid.");
  await firefox.type("textarea", insult);
  await expect.poll(warning).toEqual(["This may come across as hurtful: idiot"]);
  await screenshot("textarea");
  await firefox.type("div", " You are a moron.");
  await expect.poll(() => highlighted(firefox, "barb-draft")).toEqual(["moron"]);
  await screenshot("editor");
});

test("cover mode reaches an open tab, and a click reveals", async () => {
  await firefox.goto(site.page(`<p>${insult}</p>`));
  await inOptions(() => firefox.click("[value=cover]"));
  await expect.poll(() => highlighted(firefox, "barb-cover")).toEqual(["idiot"]);
  await screenshot("cover");
  await clickAt(await centreOf(firefox, "idiot", "barb-cover"));
  await expect.poll(() => highlighted(firefox)).toEqual(["idiot"]);
  await inOptions(() => firefox.click("[value=mark]"));
});

test("a page that Back restores has the settings of now", async () => {
  await firefox.goto(
    site.page(`<p>${insult}</p><script>onpageshow = (event) => (document.title = event.persisted)</script>`),
  );
  await expect.poll(() => highlighted(firefox)).toEqual(["idiot"]);
  await firefox.goto(site.page("<p>Elsewhere.</p>"));
  await inOptions(() => firefox.click("[value=cover]"));
  await firefox.call("/back", {});
  await expect.poll(() => firefox.call("/title")).toBe("true");
  await expect.poll(() => highlighted(firefox, "barb-cover")).toEqual(["idiot"]);
  await inOptions(() => firefox.click("[value=mark]"));
});

test("a frame follows the tab's site rule", async () => {
  const inner = site.page(insult).replace("127.0.0.1", "localhost");
  await firefox.goto(site.page(`<iframe src="${inner}"></iframe>`));
  const marksInFrame = async () => {
    await firefox.call("/frame", { id: 0 });
    return highlighted(firefox).finally(() => firefox.call("/frame/parent", {}));
  };
  const setRules = (sites) =>
    inOptions(() => firefox.evaluate((sites) => chrome.storage.local.set({ settings: { sites } }), sites));
  await expect.poll(marksInFrame).toEqual(["idiot"]);
  await setRules({ "127.0.0.1": false });
  await expect.poll(marksInFrame).toEqual([]);
  await setRules({});
});

test("the badge counts, and 'Not toxic' takes effect and is kept", async () => {
  await firefox.goto(site.page("<p>Only an idiot would say so.</p>"));
  await expect.poll(() => highlighted(firefox)).toEqual(["idiot"]);
  const badges = () =>
    firefox.evaluate(async () =>
      Promise.all((await chrome.tabs.query({})).map(({ id }) => chrome.action.getBadgeText({ tabId: id }))),
    );
  await inOptions(() => expect.poll(badges).toContain("1"));

  await firefox.pointer(moveTo(await centreOf(firefox, "idiot")));
  const button = () =>
    firefox.evaluate(() =>
      document.querySelector("barb-card")?.shadowRoot.querySelector("button").getBoundingClientRect(),
    );
  await expect.poll(button).toBeTruthy();
  const { x, y } = await button();
  await screenshot("card");
  await clickAt([x + 9, y + 9]);
  await expect.poll(() => highlighted(firefox)).toEqual([]);
  await inOptions(async () =>
    expect(await firefox.evaluate(() => document.querySelector("#corrections").textContent)).toBe(
      "Corrections: 1",
    ),
  );
});

test("the widget works, and with the extension shows one warning", async () => {
  await firefox.goto(
    site.page('<script type="module" src="/barb/widget.js"></script><textarea data-barb></textarea>'),
  );
  await firefox.evaluate(() =>
    addEventListener("barb-result", ({ detail }) => (document.title = detail.toxic)),
  );
  await firefox.type("textarea", insult);
  await expect.poll(() => firefox.call("/title")).toBe("true");
  await expect.poll(warning).toEqual(["This may come across as hurtful: idiot"]);
});
