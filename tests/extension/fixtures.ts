// One browser with the extension serves every test, and each starts from the default settings.
// biome-ignore-all lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from its pattern
import { test as base } from "../web/fixtures.ts";
import { launchExtension } from "./extension.ts";

export { expect } from "@playwright/test";

export const test = base.extend({
  extension: [
    async ({}, use) => {
      const extension = await launchExtension({ viewport: { width: 1000, height: 700 } });
      await use(extension);
      await extension.context.close();
    },
    { scope: "worker" },
  ],

  async page({ extension }, use) {
    const { context, control } = extension;
    const page = await context.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use(page);
    for (const other of context.pages()) if (other !== control) await other.close();
    await extension.configure({});
    base.expect(errors).toEqual([]);
  },
});
