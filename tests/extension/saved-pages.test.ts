import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { highlighted, settled } from "../web/browser.ts";
import { expect, test } from "./fixtures.ts";

const savedFolder = join(process.env.BARB_DATA ?? "/nowhere", "pages");
const saved = existsSync(savedFolder)
  ? readdirSync(savedFolder).filter((name) => name.endsWith(".html"))
  : [];
const files = [join(import.meta.dirname, "forum.html"), ...saved.map((name) => join(savedFolder, name))];

// The page loads nothing and runs no script, so any change to its DOM would be ours.
const sealed = { "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'" };

const comments = {
  idiot: "Only an <em>idiot</em> would believe that.",
  moron: "Thanks for nothing, you mo<b>ro</b>n.",
  stupid: "I read it twice, and you are still stupid.",
};

for (const file of files) {
  test(`${basename(file)}: toxic comments are marked, nothing else is, and the DOM is unchanged`, async ({
    page,
    site,
  }, info) => {
    await page.goto(site.put("/saved.html", readFileSync(file), sealed));
    const before = await page.evaluate((comments) => {
      const paragraphs = [...document.querySelectorAll("p")].filter(
        (p) => p.checkVisibility() && p.textContent.length > 40,
      );
      for (const [index, innerHTML] of comments.entries()) {
        const anchor = paragraphs[Math.floor((index * paragraphs.length) / comments.length)];
        anchor.after(Object.assign(document.createElement("p"), { innerHTML, id: `added-${index}` }));
      }
      document.querySelector("#added-0").scrollIntoView({ block: "center" });
      window.mutations = 0;
      window.observer = new MutationObserver((records) => (mutations += records.length));
      observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
      return document.documentElement.outerHTML;
    }, Object.values(comments));
    await expect
      .poll(() => highlighted(page), { timeout: 100_000 })
      .toEqual(expect.arrayContaining(Object.keys(comments)));
    await settled(page);
    expect(await page.evaluate(() => [mutations, document.documentElement.outerHTML])).toEqual([0, before]);

    // Hidden text joins the end of the queue, so its mark says that the whole page has been scored.
    await page.evaluate(() =>
      document.body.insertAdjacentHTML(
        "beforeend",
        '<p id="last" style="display: none">You are an idiot.</p>',
      ),
    );
    const marks = () =>
      page.evaluate(() =>
        [...CSS.highlights.get("barb-mark")].map((range) => {
          const parent = range.startContainer.parentElement;
          return `${range} in ${parent.closest("#last, [id^=added-]")?.id ?? JSON.stringify(parent.textContent)}`;
        }),
      );
    await expect.poll(marks, { timeout: 100_000 }).toContain("idiot in last");
    await page.screenshot({ path: info.outputPath("marked.png") });
    expect((await marks()).sort()).toEqual([
      "idiot in added-0",
      "idiot in last",
      "moron in added-1",
      "stupid in added-2",
    ]);
  });
}
