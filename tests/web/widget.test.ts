import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { built } from "./browser.ts";
import { expect, test } from "./fixtures.ts";

const policy = { "Content-Security-Policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" };
const tag = '<script type="module" src="/barb/widget.js"></script>';
const insult = "You are an idiot.";

const form = (
  attributes,
) => `${tag}<form><textarea data-barb ${attributes}></textarea><br><button>Post</button></form>
  <script>window.posts = 0; document.forms[0].onsubmit = (event) => { event.preventDefault(); posts++; };</script>`;

/** A server that marks the word "idiot", once `ready` has resolved. */
function serveDetect(site, ready = Promise.resolve()) {
  site.put("/api/v1/detect", async (response, body) => {
    await ready;
    const results = JSON.parse(body).texts.map((text) => {
      const start = text.indexOf("idiot");
      return {
        supported: true,
        spans: start < 0 ? [] : [{ start, end: start + 5, text: "idiot", label: "insult" }],
      };
    });
    response.end(JSON.stringify({ results }));
  });
}

test("one tag warns under a strict policy, loads on first focus, and keeps the model", async ({
  page,
  site,
}) => {
  const paths = () => site.requests.map(({ path }) => path).filter((path) => path.startsWith("/barb/"));
  await page.goto(site.page(`${tag}<textarea data-barb></textarea><input>`, policy));
  await page.locator("input").fill(insult);
  expect(paths()).toEqual(["/barb/widget.js"]);
  expect((await readFile(join(built, "demo/barb/widget.js"))).length).toBeLessThanOrEqual(30_000);

  await page.evaluate(() => addEventListener("barb-result", ({ detail }) => (window.result = detail)));
  await page.locator("textarea").fill(insult);
  await expect(page.getByRole("alert")).toContainText("idiot");
  expect(await page.evaluate(() => [crossOriginIsolated, result])).toMatchObject([
    false,
    { text: insult, toxic: true },
  ]);

  site.requests.length = 0;
  await page.reload();
  await page.locator("textarea").fill(insult);
  await expect(page.getByRole("alert")).toContainText("idiot");
  expect(paths().filter((path) => path.includes("/model/"))).toEqual(["/barb/model/barb.json"]);

  await test.step("an update that is cut in half leaves the previous model in use", async () => {
    const folder = join(built, "demo/barb/model");
    site.put("/barb/model/barb.json", `${await readFile(join(folder, "barb.json"))}\n`);
    const weights = (await readdir(folder)).find((name) => name.endsWith(".safetensors"));
    site.put(`/barb/model/${weights}`, (await readFile(join(folder, weights))).subarray(0, 1 << 20));
    await page.reload();
    await page.locator("textarea").fill(insult);
    await expect(page.getByRole("alert")).toContainText("idiot");
  });
});

test("it works on a page served over plain HTTP", async ({ page, site }) => {
  await page.goto(site.page(form("")).replace("127.0.0.1", "forum.test"));
  await page.locator("textarea").fill(insult);
  await expect(page.getByRole("alert")).toContainText("idiot");
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
});

test("watch() uses a server, takes the site's theme, and is disposed of", async ({ page, site, serve }) => {
  const { address } = await serve("--allow-origin", site.url(""));
  await page.goto(site.page("<style>:root { --barb-background: rgb(1, 2, 3) }</style><textarea></textarea>"));
  await page.evaluate(async (server) => {
    const { watch } = await import("/barb/widget.js");
    window.dispose = watch(document.querySelector("textarea"), { server, strings: { warning: "Careful" } });
  }, address);
  await page.locator("textarea").fill(insult);
  await expect(page.getByRole("alert")).toHaveText("Careful: idiot");
  await expect(page.locator("barb-warning .panel")).toHaveCSS("background-color", "rgb(1, 2, 3)");
  expect(site.requests.map(({ path }) => path)).not.toContain("/barb/worker.js");
  await page.evaluate(() => dispose());
  await expect(page.locator("barb-warning, barb-underline")).toHaveCount(0);
});

test("it asks 'post anyway?' once, and only when told to", async ({ page, site }) => {
  serveDetect(site);
  for (const confirm of ["", "data-barb-confirm"]) {
    await page.goto(site.page(form(`data-barb-server="/api" ${confirm}`)));
    await page.locator("textarea").fill(insult);
    await expect(page.locator("barb-warning")).toBeVisible();
    await page.getByRole("button", { name: "Post", exact: true }).click();
    if (confirm) {
      await expect(page.getByRole("button", { name: "Post anyway" })).toBeFocused();
      expect(await page.evaluate(() => posts)).toBe(0);
      await page.keyboard.press("Enter");
    }
    expect(await page.evaluate(() => posts)).toBe(1);
  }
});

const troubles = {
  "a check never ends": (site) => serveDetect(site, new Promise(() => {})) ?? 'data-barb-server="/api"',
  "the model fails to load": () => 'data-barb-model="/missing"',
};

for (const [trouble, arrange] of Object.entries(troubles)) {
  test(`submitting twice posts exactly once when ${trouble}`, async ({ page, site }) => {
    await page.goto(site.page(form(`${arrange(site)} data-barb-confirm`)));
    await page.locator("textarea").fill(insult);
    await page.evaluate(() => [1, 2].map(() => document.querySelector("button").click()));
    await expect.poll(() => page.evaluate(() => posts)).toBe(1);
    // Longer than any submit is held.
    await page.waitForTimeout(1200);
    expect(await page.evaluate(() => posts)).toBe(1);
  });
}

test("a form asks once for all its fields, a double click is no answer, and the site may submit again", async ({
  page,
  site,
}) => {
  serveDetect(site);
  await page.goto(
    site.page(`${tag}<form data-barb data-barb-server="/api" data-barb-confirm><button>Post</button><input name="title"><textarea></textarea></form>
      <script>
        window.posts = 0;
        let validated = false;
        document.forms[0].onsubmit = (event) => {
          event.preventDefault();
          if (validated) posts++;
          else setTimeout(() => { validated = true; event.target.requestSubmit(); });
        };
      </script>`),
  );
  for (const field of ["input", "textarea"]) await page.locator(field).fill(insult);
  await expect(page.locator("barb-warning")).toHaveCount(2);
  const post = page.getByRole("button", { name: "Post", exact: true });
  await post.dblclick({ delay: 20 });
  await expect(page.getByRole("button", { name: "Post anyway" })).toBeVisible();
  expect(await page.evaluate(() => posts)).toBe(0);
  await post.click();
  await expect.poll(() => page.evaluate(() => posts)).toBe(1);
});

test("a question about a field that is out of view is brought into view, and a hidden field posts", async ({
  page,
  site,
}) => {
  serveDetect(site);
  const post = page.getByRole("button", { name: "Post", exact: true });
  for (const style of ["margin-bottom: 2000px", "display: none"]) {
    await page.goto(site.page(form('data-barb-server="/api" data-barb-confirm')));
    await page.locator("textarea").fill(insult);
    await expect(page.locator("barb-warning")).toBeVisible();
    await page.locator("textarea").evaluate((field, style) => (field.style = style), style);
    await post.click();
    if (style !== "display: none") await page.getByRole("button", { name: "Post anyway" }).click();
    await expect.poll(() => page.evaluate(() => posts)).toBe(1);
  }
});

test("a misspelt option is an error that names it, never a clean result", async ({ page, site }) => {
  await page.goto(site.page(form('data-barb-categories="insults"')));
  await page.evaluate(() => {
    for (const type of ["barb-result", "barb-error"])
      addEventListener(type, ({ detail }) => (window.told ??= detail));
  });
  await page.locator("textarea").fill(insult);
  await expect
    .poll(() => page.evaluate(() => window.told))
    .toEqual({ message: 'unknown category "insults"' });
  expect(site.requests.filter(({ path }) => path === "/barb/worker.js")).toHaveLength(1);
});

test("a busy server is asked again", async ({ page, site }) => {
  site.put("/api/v1/detect", (response) => {
    serveDetect(site);
    response.writeHead(429, { "Retry-After": "1" }).end();
  });
  await page.goto(site.page(form('data-barb-server="/api"')));
  await page.locator("textarea").fill(insult);
  await expect(page.getByRole("alert")).toContainText("idiot");
});
