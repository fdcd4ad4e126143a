// biome-ignore-all lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from its pattern
import { join } from "node:path";
import { test as base } from "@playwright/test";
import { startServer } from "./barb-serve.ts";
import { bundle, startSite } from "./site.ts";

export { expect } from "@playwright/test";

export const test = base.extend({
  async site({}, use) {
    const site = await startSite();
    await use(site);
    site.close();
  },

  /** Starts `barb serve` with these options, until the test ends. */
  async serve({}, use) {
    const servers = [];
    await use(async (...options) => {
      servers.push(await startServer(options));
      return servers.at(-1);
    });
    for (const server of servers) await server.stop();
  },

  library: [
    async ({}, use) => use(await bundle(join(import.meta.dirname, "library.js"))),
    { scope: "worker" },
  ],

  /** Opens a page with library.js in it, and starts Barb unless `options` is null. */
  async open({ page, site, library }, use) {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use(async (body, options = {}) => {
      await page.goto(site.page(body));
      await page.evaluate(library);
      if (options) await page.evaluate((options) => startBarb(options), options);
    });
    base.expect(errors).toEqual([]);
  },
});
