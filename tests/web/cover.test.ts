import { centreOf, coloursIn, highlighted, settled } from "./browser.ts";
import { expect, test } from "./fixtures.ts";
import { chatPage, runChat, thread } from "./threads.ts";

const covered = async (page) =>
  (await highlighted(page, "barb-cover")).map((text) => text.replace(/\s+/g, " ").trim());

test("the first click on a covered link uncovers it, and the second follows it", async ({ page, open }) => {
  await open('<p><a href="#followed">an idiot</a></p><p>a moron</p>', { mode: "cover" });
  await expect.poll(() => covered(page)).toEqual(["idiot", "moron"]);
  const point = await centreOf(page, "idiot", "barb-cover");
  await page.mouse.click(...point);
  expect([await covered(page), await highlighted(page)]).toEqual([["moron"], ["idiot"]]);
  expect(page.url()).not.toContain("#followed");
  await page.mouse.click(...point);
  await expect(page).toHaveURL(/#followed/);
});

test("a cover under a link that is stretched over its post is revealed by a click", async ({
  page,
  open,
}) => {
  await open(
    '<div style="position: relative"><p>an idiot</p><a href="#followed" style="position: absolute; inset: 0"></a></div>',
    { mode: "cover" },
  );
  await expect.poll(() => covered(page)).toEqual(["idiot"]);
  await page.mouse.click(...(await centreOf(page, "idiot", "barb-cover")));
  expect([await covered(page), new URL(page.url()).hash]).toEqual([[], ""]);
});

const outOfSight = {
  "behind a panel": '<p>an idiot</p><div style="position: fixed; inset: 0; background: white"></div>',
  "scrolled out of its box":
    '<div style="height: 90px"><div style="height: 0; overflow: auto"><p>an idiot</p></div></div>',
};

for (const [place, body] of Object.entries(outOfSight)) {
  test(`a cover that is ${place} takes no click`, async ({ page, open }) => {
    await open(
      `<main onclick="window.clicked = true"><template shadowrootmode="open">${body}</template></main>`,
      {
        mode: "cover",
      },
    );
    await expect.poll(() => covered(page)).toEqual(["idiot"]);
    await page.mouse.click(...(await centreOf(page, "idiot", "barb-cover")));
    expect([await covered(page), await page.evaluate(() => window.clicked)]).toEqual([["idiot"], true]);
  });
}

test("the keyboard reveals through a mark's card, and gets its focus back", async ({ page, open }) => {
  await open("<button>Reply</button><p>an idiot</p><p>a moron</p>", { mode: "cover" });
  await expect.poll(() => covered(page)).toEqual(["idiot", "moron"]);
  await page.getByText("Reply").focus();
  await page.evaluate(() => scan.visit(1));
  await page.keyboard.press("Enter");
  expect(await covered(page)).toEqual(["idiot"]);
  await expect(page.getByText("Reply")).toBeFocused();
});

for (const forcedColors of ["none", "active"]) {
  test(`no letter shows through a cover, with forced colours ${forcedColors}`, async ({ page, open }) => {
    await page.emulateMedia({ forcedColors });
    await open(
      '<p style="font: 30px serif; text-shadow: 0 0 1px red; -webkit-text-fill-color: blue">you <span>idiot</span></p>',
      {
        mode: "cover",
      },
    );
    await expect.poll(() => covered(page)).toEqual(["idiot"]);
    const { x, y, width, height } = await page.locator("span").boundingBox();
    expect(await coloursIn(page, { x: x + 2, y: y + 4, width: width - 4, height: height - 8 })).toHaveLength(
      1,
    );
  });
}

test("new text is hidden before it is painted, in shadow roots too, but not for ever", async ({
  page,
  open,
}) => {
  await open("<main></main><div contenteditable></div>", { mode: "cover" });
  await expect.poll(() => highlighted(page, "barb-pending")).toEqual([]);
  const pending = await page.evaluate(async () => {
    detector.hold();
    document.querySelector("[contenteditable]").append("my own draft");
    document
      .querySelector("main")
      .setHTMLUnsafe('<p>light</p><div><template shadowrootmode="open">dark</template></div>');
    await new Promise(requestAnimationFrame);
    return [...CSS.highlights.get("barb-pending")].join("");
  });
  expect(pending).toBe("lightdark");
  await expect.poll(() => highlighted(page, "barb-pending")).toEqual([]);
});

test("while the detector fails, new text is not hidden", async ({ page, open }) => {
  await open("<p>first</p>", null);
  await page.evaluate(() => {
    detector.broken = true;
    startBarb({ mode: "cover" });
  });
  await expect.poll(() => page.evaluate(() => detector.asked.length)).toBeGreaterThan(1);
  const pending = await page.evaluate(async () => {
    document.body.append("second");
    await new Promise(requestAnimationFrame);
    return CSS.highlights.has("barb-pending");
  });
  expect(pending).toBe(false);
});

test("in a live chat with recycled rows and emotes, no frame shows an insult", async ({ page, open }) => {
  await open(chatPage, { mode: "cover" });
  const { exposed, covered: framesCovered } = await page.evaluate(runChat, 120);
  expect(exposed).toBe(0);
  expect(framesCovered).toBeGreaterThan(0);
  await expect.poll(() => covered(page)).toEqual(Array(8).fill("idiot"));
});

const structures = {
  Reddit: [
    `<x-comment style="display: block"><div slot="meta">reader_1</div>
      <div slot="comment"><div><p>First point.</p> <blockquote><p>A quote.</p></blockquote> <p>You idiot.</p> <ul><li>A list.</li></ul></div></div>
      <x-comment style="display: block"><div><p>A kind reply.</p></div></x-comment></x-comment>`,
    "First point. A quote. You idiot. A list.",
  ],
  YouTube: [
    `<x-comment-view style="display: flex"><div><h3><a>@reader_1</a></h3><x-expander style="display: block"><div>
      <x-string><span style="white-space: pre-wrap">Nice video\n<a>1:02</a> what an idiot <img alt=""> really</span></x-string>
      </div></x-expander><div><button>Reply</button></div></div></x-comment-view>`,
    "Nice video 1:02 what an idiot really",
  ],
  X: [
    `<article><div><span>reader_1</span></div><div data-testid="text"><span>Listen </span><div style="display: inline-flex"><span><a>@reader_2</a></span></div><span> you idiot</span><img alt=""><span> go home</span></div><div role="group">Like</div></article>`,
    "Listen @reader_2 you idiot go home",
  ],
  Twitch: [
    `<div role="log"><div><span>viewer_1</span>: <span><span>hello</span></span></div>
      <div><span>viewer_2</span>: <span><span>what an </span><div style="display: inline-block"><div><img alt=""></div></div><span> idiot lol</span></span></div></div>`,
    "viewer_2: what an idiot lol",
  ],
  "an older forum": [
    '<div><a>reader_1</a></div><div class="text">First point. <p>You idiot.</p> <p>Last point.</p></div>',
    "First point. You idiot. Last point.",
  ],
  "a list of messages": ["<ul><li>hello</li><li>you idiot, go</li><li>bye</li></ul>", "you idiot, go"],
  "a log of paragraphs": [`<div>${"<p>hello</p>".repeat(20)}<p>you idiot, go</p></div>`, "you idiot, go"],
};

for (const [name, [body, comment]] of Object.entries(structures)) {
  test(`whole-comment cover finds the message in a page structured like ${name}`, async ({ page, open }) => {
    await open(body, { mode: "comment" });
    await expect.poll(() => covered(page)).toEqual([comment]);
    await page.evaluate(() => scan.visit(0));
    await page.getByRole("button", { name: "Show" }).click();
    await settled(page);
    expect([await covered(page), await highlighted(page)]).toEqual([[], ["idiot"]]);
  });
}

for (const [count, moment] of [
  [700, "setTimeout"],
  [1200, "requestAnimationFrame"],
]) {
  test(`of ${count} comments that arrive in ${moment}, only what is near the screen is ever painted veiled`, async ({
    page,
    open,
  }) => {
    await open("<main></main>", { mode: "cover" });
    await expect.poll(() => highlighted(page, "barb-pending")).toEqual([]);
    const pending = await page.evaluate(
      async ([comments, moment]) => {
        detector.hold();
        await new Promise((resolve) => window[moment](resolve));
        document.querySelector("main").innerHTML = comments;
        document.querySelector("#c300").scrollIntoView();
        // Observers report in the order of their making, as the last thing before the paint.
        await new Promise((resolve) => new ResizeObserver(resolve).observe(document.body));
        return [...CSS.highlights.get("barb-pending")].join("");
      },
      [thread(count), moment],
    );
    expect([pending.includes("point 303."), pending.includes("point 603.")]).toEqual([true, false]);
  });
}
