import { join } from "node:path";
import { coloursIn, highlighted, settled } from "../web/browser.ts";
import { bundle } from "../web/site.ts";
import { expect, test } from "./fixtures.ts";

const insult = "You are an idiot.";
const isUnderline = (colour) => {
  const [red, green] = colour.split(",").map(Number);
  return red - green > 80;
};

/** Asks the field itself which characters lie under the ends of the underline. */
async function underlinedText(page, field) {
  const mark = page.locator("barb-underline mark");
  await expect(mark).toHaveCount(1);
  await settled(page);
  const { x, y, width, height } = await mark.boundingBox();
  return field.evaluate(
    (field, [left, right, y]) =>
      field.value.slice(...[left, right].map((x) => document.caretPositionFromPoint(x, y).offset)),
    [x + 1, x + width - 1, y + height / 2],
  );
}

test("a textarea is underlined on the word when scrolled and resized, and clipped", async ({
  page,
  site,
}) => {
  await page.goto(
    site.page(
      '<textarea style="margin: 150px; width: 301.5px; height: 90px; padding: 9px 14px; font: 17px/1.4 serif"></textarea>',
    ),
  );
  const field = page.locator("textarea");
  await field.fill(`${"The plan for the new bridge looks fine to me. ".repeat(9)}\n${insult}`);
  await field.evaluate((field) => field.scrollTo(0, field.scrollHeight));
  expect(await underlinedText(page, field)).toBe("idiot");
  await field.evaluate((field) => {
    field.style.width = "220px";
    field.scrollTo(0, field.scrollHeight);
  });
  expect(await underlinedText(page, field)).toBe("idiot");

  await page.keyboard.press("Escape");
  expect((await coloursIn(page)).some(isUnderline)).toBe(true);
  await field.evaluate((field) => field.scrollBy(0, -60));
  await settled(page);
  expect((await coloursIn(page)).some(isUnderline)).toBe(false);
});

test("a textarea in a transformed modal dialog is underlined, and its warning can be dismissed", async ({
  page,
  site,
}) => {
  await page.goto(
    site.page(
      '<dialog style="transform: translate(40px, 30px) scale(1.3)"><textarea cols="30"></textarea></dialog>',
    ),
  );
  await page.locator("dialog").evaluate((dialog) => dialog.showModal());
  await page.keyboard.type(insult);
  await expect(page.getByRole("alert")).toHaveText(/: idiot$/);
  expect(await underlinedText(page, page.locator("textarea"))).toBe("idiot");
  await page.getByRole("button", { name: "Dismiss" }).click();
  await expect(page.locator("barb-warning")).toHaveCount(0);
});

test("a text input that has scrolled sideways is underlined on the word", async ({ page, site }) => {
  await page.goto(site.page('<input type="text" style="height: 50px; width: 200px">'));
  await page.locator("input").pressSequentially(`I have read all of the replies here. ${insult}`);
  await expect(page.getByRole("alert")).toHaveText(/: idiot$/);
  expect(await underlinedText(page, page.locator("input"))).toBe("idiot");
});

test("contenteditable, and an editor that writes its own frame, are underlined", async ({ page, site }) => {
  await page.goto(site.page('<iframe width="600"></iframe><div contenteditable></div>'));
  await page.locator("div").pressSequentially(insult);
  await expect.poll(() => highlighted(page, "barb-draft")).toEqual(["idiot"]);

  await page.evaluate(() => {
    frames[0].document.write("<!doctype html><body><p><br></p></body>");
    frames[0].document.close();
    frames[0].document.designMode = "on";
  });
  const [frame] = page.mainFrame().childFrames();
  await frame.locator("p").click();
  await page.keyboard.type(insult);
  await expect.poll(() => highlighted(frame, "barb-draft")).toEqual(["idiot"]);
  await expect(frame.locator("barb-warning")).toBeVisible();
  expect(await frame.evaluate(() => document.body.innerHTML)).toBe(`<p>${insult}</p>`);
});

test("a field in a closed shadow root gets its warning", async ({ page, site }) => {
  await page.goto(site.page('<div><template shadowrootmode="closed"><textarea></textarea></template></div>'));
  await page.mouse.click(30, 20);
  await page.keyboard.type(insult);
  await expect(page.getByRole("alert")).toContainText("idiot");
});

test.describe("rich editors", () => {
  let editors = "";
  test.beforeAll(async () => {
    editors = await bundle(join(import.meta.dirname, "editors.js"));
  });

  for (const name of ["Lexical", "ProseMirror", "Quill", "Slate", "Draft.js", "CodeMirror"]) {
    test(`${name} keeps its DOM, caret, scroll and undo history`, async ({ page, site, extension }) => {
      site.put("/editors.js", editors);
      await extension.configure({ warnInDrafts: false });
      await page.goto(
        site.page(
          `<main style="white-space: pre-wrap; margin: 900px 0"></main><script src="/editors.js"></script><script>mount("${name}")</script>`,
        ),
      );
      const editor = page.locator("[contenteditable=true]").first();
      await editor.click();
      await page.keyboard.insertText(insult);
      await expect(editor).toHaveText(insult);
      await settled(page);
      const state = () =>
        editor.evaluate((editor) => [
          editor.outerHTML,
          getSelection().focusOffset,
          scrollY,
          editor.matches(":focus"),
        ]);
      const before = await state();

      await extension.configure({});
      await expect.poll(() => highlighted(page, "barb-draft")).toEqual(["idiot"]);
      await expect(page.locator("barb-warning")).toBeVisible();
      expect(await state()).toEqual(before);

      await page.keyboard.press("Control+z");
      await expect(editor).toHaveText(/^[\s\uFEFF]*$/);
      await expect(page.locator("barb-warning")).toHaveCount(0);
      await page.keyboard.type("You are a moron.");
      await expect.poll(() => highlighted(page, "barb-draft")).toEqual(["moron"]);
      await expect(editor).toHaveText("You are a moron.");
    });
  }
});

test("nothing interrupts an IME's composition", async ({ page, site, extension }) => {
  await page.goto(
    site.page(
      "<div contenteditable></div><script>ended = 0; addEventListener('compositionend', () => ended++)</script>",
    ),
  );
  await page.locator("div").pressSequentially(`${insult} `);
  await expect(page.getByRole("alert")).toHaveText(/: idiot$/);
  const ime = await extension.context.newCDPSession(page);
  for (const text of ["に", "にほ", "にほん"]) {
    await ime.send("Input.imeSetComposition", {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
    await settled(page);
  }
  expect(await page.evaluate(() => ended)).toBe(0);
  await ime.send("Input.insertText", { text: "日本" });
  await expect(page.locator("[contenteditable]")).toHaveText(`${insult} 日本`);
  await expect.poll(() => highlighted(page, "barb-draft")).toEqual(["idiot"]);
});

test("with the widget also present, the user sees one warning", async ({ page, site }) => {
  await page.goto(
    site.page('<script type="module" src="/barb/widget.js"></script><textarea data-barb></textarea><p></p>'),
  );
  await page.evaluate(() => addEventListener("barb-claim", () => (window.extensionAsked = true), true));
  await page.locator("textarea").fill(insult);
  await page.waitForFunction(() => window.extensionAsked);
  await expect(page.locator("barb-warning").first()).toBeVisible();
  await settled(page);
  await expect(page.locator("barb-warning")).toHaveCount(1);
});
