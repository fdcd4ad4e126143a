import { accessibilityViolations, highlighted, settled } from "./browser.ts";
import { expect, test } from "./fixtures.ts";

const underlined = (page) => page.locator("barb-underline mark");

test("a warning names the words, and goes when they do", async ({ page, open }) => {
  await open("<main><h1>Reply</h1><textarea aria-label='Comment'></textarea></main>");
  await page.locator("textarea").pressSequentially("an idiot and a moron");
  await expect(page.getByRole("alert")).toHaveText("This may come across as hurtful: idiot moron");
  expect(await accessibilityViolations(page)).toEqual([]);
  await page.locator("textarea").fill("a fair point");
  await expect(page.locator("barb-warning, barb-underline")).toHaveCount(0);
});

test("a dismissed warning stays away until a new word comes", async ({ page, open }) => {
  await open("<textarea></textarea>");
  await page.locator("textarea").fill("idiot");
  await page.getByRole("button", { name: "Dismiss" }).click();
  await page.keyboard.type(" again");
  await expect.poll(() => page.evaluate(() => detector.asked)).toContain("idiot again");
  await settled(page);
  await expect(page.locator("barb-warning")).toHaveCount(0);
  await page.keyboard.type(" moron");
  await expect(page.locator("barb-warning")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.locator("barb-warning")).toHaveCount(0);
});

test("before the next verdict, later underlines move with an edit and touched ones go", async ({
  page,
  open,
}) => {
  await open("<textarea></textarea>");
  await page.locator("textarea").fill("idiot and moron");
  await expect(underlined(page)).toHaveText(["idiot", "moron"]);
  await page.evaluate(() => {
    detector.hold();
    document.querySelector("textarea").setSelectionRange(2, 2);
  });
  await page.keyboard.type("xyz");
  await expect(underlined(page)).toHaveText(["moron"]);
});

test("the warning goes when a script clears or removes the field", async ({ page, open }) => {
  await open(
    `<textarea></textarea><button onclick="document.querySelector('textarea').value = ''">Send</button>`,
  );
  await page.locator("textarea").fill("idiot");
  await expect(page.locator("barb-warning")).toBeVisible();
  await page.getByText("Send").click();
  await expect(page.locator("barb-warning")).toHaveCount(0);
  await page.locator("textarea").fill("moron");
  await expect(page.locator("barb-warning")).toBeVisible();
  await page.locator("textarea").evaluate((field) => field.remove());
  await expect(page.locator("barb-warning, barb-underline")).toHaveCount(0);
});

test("an editor's paragraphs are separate words, and its placeholder is not read", async ({ page, open }) => {
  await open(
    '<div contenteditable><p>id</p><p>iot <b>mor</b>on <span contenteditable="false">idiot</span></p></div>',
  );
  await page.locator("div").focus();
  await expect.poll(() => highlighted(page, "barb-draft")).toEqual(["moron"]);
});

test("password, card, email and one-time-code fields are never read", async ({ page, open }) => {
  const fields = [
    'type="password"',
    'type="email"',
    'type="tel"',
    'autocomplete="cc-number"',
    'autocomplete="section-a one-time-code"',
    'autocomplete="current-password"',
    'name="cardNumber"',
    'name="user_email"',
    'id="otp"',
    'placeholder="Verification code"',
    'name="passwort"',
    'name="code" maxlength="6"',
    'aria-labelledby="hint"',
    'inputmode="numeric"',
    'style="opacity: 0"',
    'style="-webkit-text-security: disc"',
    'type="password" oninput="this.type = `text`"',
  ];
  await page.clock.install();
  await open(`${fields.map((attributes) => `<input ${attributes}>`).join("")}<p id="hint">Your PIN</p>
    <textarea name="ssh_key"></textarea><textarea id="recoveryPhrase"></textarea><textarea name="email_body"></textarea>`);
  await page.evaluate(() => {
    window.read = [];
    const { get } = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value");
    Object.defineProperty(HTMLInputElement.prototype, "value", {
      get() {
        read.push(this.outerHTML);
        return get.call(this);
      },
    });
  });
  for (const input of await page.locator("input, textarea:not([name=email_body])").all()) {
    await input.pressSequentially("idiot");
    // Past the pause after which a draft is read.
    await page.clock.runFor(500);
  }
  await page.locator("[name=email_body]").fill("moron");
  await expect(page.locator("barb-warning")).toBeVisible();
  expect(await page.evaluate(() => [read, detector.asked])).toEqual([[], ["Your PIN", "moron"]]);
});

test("a warning keeps clear of the Send button", async ({ page, open }) => {
  await open('<form><textarea style="display: block; width: 700px"></textarea><button>Send</button></form>');
  await page.locator("textarea").fill("idiot");
  const warning = await page.locator("barb-warning").boundingBox();
  const send = await page.getByText("Send").boundingBox();
  expect(warning.x).toBeGreaterThan(send.x + send.width);
});

const composers = {
  "a box that closes on a click outside it": `<div id="box"><textarea></textarea></div><script>
    for (const type of ["pointerdown", "mousedown", "click", "keydown"])
      document.addEventListener(type, ({ target, key }) => (key === "Escape" || !box.contains(target)) && (box.hidden = true), true);
    </script>`,
  "a popover": '<div id="box" popover><textarea></textarea></div><script>box.showPopover()</script>',
  "a modal dialog": '<dialog id="box"><textarea></textarea></dialog><script>box.showModal()</script>',
};

for (const [name, composer] of Object.entries(composers)) {
  test(`dismissing the warning does not close ${name}`, async ({ page, open }) => {
    await open(composer);
    await page.locator("textarea").fill("idiot");
    await page.getByRole("button", { name: "Dismiss" }).click();
    await expect(page.locator("barb-warning")).toHaveCount(0);
    await expect(page.locator("textarea")).toBeVisible();

    await page.keyboard.type(" moron");
    await expect(page.locator("barb-warning")).toBeVisible();
    await page.keyboard.press("Escape");
    await expect(page.locator("barb-warning")).toHaveCount(0);
    await expect(page.locator("textarea")).toBeVisible();
    await page.keyboard.press("Escape");
    await expect(page.locator("textarea")).toBeHidden();
  });
}
