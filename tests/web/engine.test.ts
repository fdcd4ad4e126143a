import { expect, test } from "./fixtures.ts";

// Speaks the worker's protocol, and fails in the way that a text asks for.
const worker = `const lock = crypto.randomUUID();
const alive = new Promise((held) => navigator.locks.request(lock, () => new Promise(() => held(postMessage({ lock })))));
addEventListener("message", async ({ data }) => {
  await alive;
  if (data.text === "die" || data.setup?.model === "die") close();
  else if (data.text === "trap") postMessage({ error: "unreachable" });
  else if (!data.text?.startsWith("hang")) postMessage({ value: { spans: [data.text] } });
});`;

for (const poison of ["die", "trap"]) {
  test(`a text that makes the engine ${poison} twice is skipped, and restarts back off`, async ({
    page,
    open,
    site,
  }) => {
    await open("", null);
    await page.evaluate(
      (script) => (window.engine = new LocalEngine(() => new Worker(script))),
      site.put("/worker.js", worker),
    );
    const starts = () => site.requests.filter(({ path }) => path === "/worker.js").length;

    const outcomes = await page.evaluate(async (poison) => {
      const outcome = (text) =>
        engine.detect([text], {}).then(
          ([{ spans }]) => spans,
          () => "refused",
        );
      return [await outcome(poison), await outcome("fine")];
    }, poison);
    expect(outcomes).toEqual([[], "refused"]);
    expect(starts()).toBe(2);

    const both = () => page.evaluate((poison) => engine.detect([poison, "fine"], {}).catch(() => []), poison);
    await expect.poll(both).toMatchObject([{ spans: [] }, { spans: ["fine"] }]);
    expect(starts()).toBe(3);
  });
}

test("a worker that dies while it loads the model does not leave its callers waiting", async ({
  page,
  open,
  site,
}) => {
  await open("", null);
  const outcome = await page.evaluate(
    (script) =>
      new LocalEngine(() => new Worker(script), { model: "die" }).detect(["fine"], {}).catch(String),
    site.put("/worker.js", worker),
  );
  expect(outcome).toContain("The engine stopped");
});

test("a long text has longer before the watchdog ends it", async ({ page, open, site }) => {
  await page.clock.install();
  await open("", null);
  await page.evaluate(
    async (script) => {
      window.starts = 0;
      const engine = new LocalEngine(() => {
        starts++;
        return new Worker(script);
      });
      await engine.load();
      void engine.detect(["hang".repeat(50_000)], {});
    },
    site.put("/worker.js", worker),
  );
  await page.clock.fastForward(60_000);
  expect(await page.evaluate(() => starts)).toBe(1);
  await page.clock.fastForward(200_000);
  await expect.poll(() => page.evaluate(() => starts)).toBe(2);
});
