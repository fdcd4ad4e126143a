import { defineConfig } from "@playwright/test";
import { launchOptions } from "./web/browser.ts";

export default defineConfig({
  testMatch: /tests\/(web|extension)\/.*\.test\.ts$/,
  outputDir: "../test-results/browser",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: { launchOptions, viewport: { width: 1000, height: 700 } },
});
