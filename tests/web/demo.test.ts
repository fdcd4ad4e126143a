import { accessibilityViolations, highlighted } from "./browser.ts";
import { expect, test } from "./fixtures.ts";

test("the demo page marks text as you type, and is accessible in light and dark", async ({ page, serve }) => {
  await page.goto((await serve()).address);
  const draft = page.getByLabel("Write a comment");
  await draft.fill("Thank you for the report.");
  await expect(page.locator("#verdict")).toHaveText("Nothing to mark");
  await draft.pressSequentially(" You are an idiot.");
  await expect(page.locator("barb-underline mark")).toHaveText(["idiot"]);
  await expect(page.locator("#scores")).toContainText("Insult");

  await page.getByLabel("Cover words").check();
  await expect.poll(() => highlighted(page, "barb-cover")).toContain("moron");
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    expect(await accessibilityViolations(page)).toEqual([]);
  }

  await page.getByLabel("Model").selectOption({ index: 1 });
  await expect(page.locator("#promise")).toContainText("gets what you type");
  await Promise.all([page.waitForResponse("**/v1/detect"), draft.fill("You are a moron.")]);
  await expect(page.locator("barb-underline mark")).toHaveText(["moron"]);
});

test("the demo page names a model file that is missing", async ({ page, site }) => {
  site.put("/barb/model/tokenizer.json", (response) => response.writeHead(404).end());
  await page.goto(site.url("/index.html"));
  await expect(page.getByRole("status")).toContainText("tokenizer.json");
});
