import { highlighted, settled } from "./browser.ts";
import { expect, test } from "./fixtures.ts";
import { thread } from "./threads.ts";

const asked = (page) => page.evaluate(() => detector.asked);

test("a block is what the reader sees as one run of text", async ({ page, open }) => {
  await open(`<p>you id<b>io</b>t</p><p>you<br>moron</p>
    <div>before<p>inside</p>after</div>
    <div><div style="display: inline">id</div><span>eal</span></div>
    <div style="display: flex"><span>left</span><span>right</span></div>
    <p>wave <span style="display: inline-block"><span style="display: block"><img alt=""></span></span> back</p>
    <script>// idiot</script><textarea>idiot</textarea><div contenteditable>idiot</div><p>12:30</p>`);
  await expect.poll(() => highlighted(page)).toEqual(["idiot", "moron"]);
  await expect
    .poll(async () => (await asked(page)).map((text) => text.replace(/ +/g, " ")).sort())
    .toEqual(["after", "before", "ideal", "inside", "left", "right", "wave back", "you\nmoron", "you idiot"]);
});

test("a line end counts where the reader sees one", async ({ page, open }) => {
  await open('<p>one\nline</p><p style="white-space: pre-wrap">two\nlines</p>');
  await expect.poll(() => asked(page)).toEqual(["one line", "two\nlines"]);
});

test("a very long block is split between words, and nothing is lost", async ({ page, open }) => {
  await open(`<p>${"plain 🙄 words ".repeat(3000)}idiot ${"x".repeat(5000)} moron</p>`);
  await expect.poll(() => highlighted(page)).toEqual(["idiot", "moron"]);
  expect((await asked(page)).every((text) => text.length <= 2000 && text.isWellFormed())).toBe(true);
});

test("5,000 appended comments: the visible ones go first, and removed ones are let go", async ({
  page,
  open,
}) => {
  await open("<main></main>");
  await page.evaluate((comments) => {
    detector.instant = true;
    document.querySelector("main").innerHTML = comments;
    document.querySelector("#c3000").scrollIntoView();
    window.watched = ["#c3003", "#c3004", "#c4993"].map((id) => new WeakRef(document.querySelector(id)));
  }, thread(5000));
  await expect.poll(async () => (await highlighted(page)).length).toBe(500);
  const numbers = (await asked(page))
    .flatMap((text) => text.match(/(?<=(point|section) )\d+/g) ?? [])
    .map(Number);
  expect(numbers.slice(0, 6)).toEqual([3000, 3001, 3002, 3003, 3004, 3005]);
  expect(numbers).toHaveLength(5000);

  await page.evaluate(() => document.querySelector("main").replaceChildren());
  await expect.poll(() => highlighted(page)).toEqual([]);
  await expect
    .poll(async () => {
      await page.requestGC();
      return page.evaluate(() => watched.filter((comment) => comment.deref()).length);
    })
    .toBe(0);
});

test("text that is scrolled to jumps the queue, and removed text leaves it", async ({ page, open }) => {
  await open(`<main>${thread(400)}</main>`, null);
  await page.evaluate(() => {
    detector.hold();
    startBarb();
  });
  await settled(page);
  await page.evaluate(() => {
    document.querySelector("#c100").remove();
    document.querySelector("#c303").scrollIntoView();
  });
  await settled(page);
  await page.evaluate(() => detector.release());
  await expect.poll(async () => (await highlighted(page)).length).toBe(40);
  const order = (await asked(page)).join("\n");
  expect(order.indexOf("point 303.")).toBeLessThan(order.indexOf("point 53."));
  expect(order).not.toContain("section 100 ");
});

test("a hidden tab waits until it is shown", async ({ page, open }) => {
  await open("<p>idiot</p>", null);
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    startBarb();
  });
  await settled(page);
  expect(await asked(page)).toEqual([]);
  await page.evaluate(() => {
    delete document.hidden;
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await expect.poll(() => highlighted(page)).toEqual(["idiot"]);
});

test("an idle page has no timer and no animation frame", async ({ page, open }) => {
  await page.clock.install();
  await open("<p>idiot</p><textarea></textarea>", { mode: "cover" });
  await page.locator("textarea").fill("moron");
  await expect(page.locator("barb-warning")).toBeVisible();
  await expect.poll(() => highlighted(page, "barb-cover")).toEqual(["idiot"]);
  await page.clock.runFor(10_000);
  await page.evaluate(() => {
    window.wakeUps = 0;
    CSS.highlights.get = () => void wakeUps++;
    for (const name of ["setTimeout", "requestAnimationFrame"]) window[name] = () => wakeUps++;
  });
  await page.clock.runFor(60_000);
  expect(await page.evaluate(() => wakeUps)).toBe(0);
});

test("a page that keeps clearing the highlights gets them back at a bounded rate", async ({ page, open }) => {
  await open("<p>idiot</p>");
  await expect.poll(() => highlighted(page)).toEqual(["idiot"]);
  await page.mouse.move(300, 300);
  const gaps = await page.evaluate(async () => {
    const returns = [];
    while (returns.length < 2) {
      CSS.highlights.clear();
      dispatchEvent(new Event("scroll"));
      await new Promise(requestAnimationFrame);
      if (CSS.highlights.size > 0) returns.push(performance.now());
    }
    return returns;
  });
  expect(gaps[1] - gaps[0]).toBeGreaterThan(500);
  expect(await highlighted(page)).toEqual(["idiot"]);
});

test("after a failure the scan tries again, and stopping it leaves nothing behind", async ({
  page,
  open,
}) => {
  await open("<p>idiot</p>", null);
  await page.evaluate(() => {
    detector.broken = true;
    startBarb();
  });
  await expect.poll(() => asked(page)).toContain("idiot");
  await settled(page);
  await page.evaluate(() => (detector.broken = false));
  await expect.poll(() => highlighted(page)).toEqual(["idiot"]);
  await page.evaluate(() => {
    stopBarb();
    document.body.append("moron");
  });
  await settled(page);
  expect(await page.evaluate(() => CSS.highlights.size)).toBe(0);
});

test("after seeded random edits, the marks are exactly the insults", async ({ page, open }) => {
  await open("<main><div>start</div></main>");
  for (let seed = 1; seed <= 5; seed++) {
    const expected = await page.evaluate(async (seed) => {
      const random = (below) => {
        seed = (seed * 48271) % 2147483647;
        return seed % below;
      };
      const pick = (items) => items[random(items.length)];
      const words = () => pick([" idiot ", " fine ", " a moron here ", " nothing much "]);
      const main = document.querySelector("main");
      for (let edit = 0; edit < 200; edit++) {
        const [first, second] = [0, 1].map(() => pick([main, ...main.querySelectorAll("*")]));
        const child = pick([...first.childNodes]);
        const made = Object.assign(document.createElement(pick(["div", "span", "b", "p"])), {
          textContent: words(),
        });
        pick([
          () => first.insertBefore(made, child ?? null),
          () => first.insertBefore(made, child ?? null),
          () => first.append(words()),
          () => child?.remove(),
          () => child instanceof Text && child.replaceData(0, child.length, words()),
          () => child && !child.contains(second) && second.append(child),
          () => first.normalize(),
        ])();
        if (random(8) === 0) await new Promise((resolve) => setTimeout(resolve));
      }
      return (main.textContent.match(/idiot|moron/g) ?? []).sort();
    }, seed);
    await expect.poll(() => highlighted(page)).toEqual(expected);
  }
});

test("past a thousand changes at once, no mark goes stale", async ({ page, open }) => {
  await open("<p>you <b>idiot</b> and <b>moron</b></p>".repeat(1200));
  const count = () => page.evaluate(() => CSS.highlights.get("barb-mark")?.size);
  await expect.poll(count).toBe(2400);
  await page.locator("p").evaluateAll((comments) => comments.map((comment) => comment.lastChild.remove()));
  await expect.poll(count).toBe(1200);
});

test("style alone can part two words, but a search hit does not split one", async ({ page, open }) => {
  await open(`<style>.colon::after { content: ": " }</style>
    <p><b style="margin-right: 8px">one</b>idiot</p><p>two<span style="padding-left: 4px">idiot</span></p>
    <p><b class="colon">three</b><span>idiot</span></p><p><mark style="padding: 3px">idiot</mark>ype</p>`);
  await expect
    .poll(async () => (await asked(page)).sort())
    .toEqual(["idiotype", "one idiot", "three idiot", "two idiot"]);
});

test("the text of a component that has no slot yet is still read as sentences", async ({ page, open }) => {
  await open('<x-comment><template shadowrootmode="open"></template><p>you id<b>io</b>t</p></x-comment>');
  await expect.poll(() => asked(page)).toEqual(["you idiot"]);
});

test("a comment loses its marks while it is edited, and gets them back when it is locked", async ({
  page,
  open,
}) => {
  await open("<div><p>an idiot</p></div>", { mode: "cover" });
  const setEditable = (value) =>
    page.locator("div").evaluate((box, value) => (box.contentEditable = value), value);
  await expect.poll(() => highlighted(page, "barb-cover")).toEqual(["idiot"]);
  await setEditable("true");
  await expect.poll(() => page.evaluate(() => CSS.highlights.size)).toBe(0);
  await page.locator("p").evaluate((paragraph) => paragraph.append(" and a moron"));
  await setEditable("false");
  await expect.poll(() => highlighted(page, "barb-cover")).toEqual(["idiot", "moron"]);
});

test("in one long text, the part that is scrolled to jumps the queue", async ({ page, open }) => {
  const lines = Array.from({ length: 3000 }, (_, line) => `This is line ${line} of the log.`);
  await open(`<pre>${lines.join("\n")}</pre>`, null);
  await page.evaluate(() => {
    detector.hold();
    startBarb();
  });
  await expect.poll(() => asked(page)).not.toEqual([]);
  await settled(page);
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await settled(page);
  await page.evaluate(() => detector.release());
  const turnOf = async (line) => (await asked(page)).findIndex((text) => text.includes(`line ${line} `));
  for (const line of [1500, 2999]) await expect.poll(() => turnOf(line)).toBeGreaterThan(0);
  expect(await turnOf(2999)).toBeLessThan(await turnOf(1500));
});

test("stepping passes over marks that the page hides", async ({ page, open }) => {
  await open(
    "<p hidden>idiot</p><details><p>idiot</p></details><p>moron</p><p style='visibility: hidden'>idiot</p>",
  );
  await expect.poll(async () => (await highlighted(page)).length).toBe(4);
  expect(await page.evaluate(() => [scan.visit(3, 1), scan.visit(1, -1), scan.visit(0, 1)])).toEqual([
    undefined,
    undefined,
    2,
  ]);
  await expect(page.locator("barb-card")).toBeVisible();
});

test("a rescore asks again only about the texts that are stale", async ({ page, open }) => {
  await open("<p>an idiot</p><p>a moron</p>");
  await expect.poll(() => highlighted(page)).toEqual(["idiot", "moron"]);
  await page.evaluate(() => scan.rescore((text) => text === "a moron"));
  await expect.poll(() => asked(page)).toEqual(["an idiot", "a moron", "a moron"]);
});
