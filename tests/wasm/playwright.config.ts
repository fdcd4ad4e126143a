import { defineConfig } from "@playwright/test";

export default defineConfig({
  workers: 1,
  timeout: 120_000,
  reporter: "dot",
  outputDir: "../../test-results/wasm",
  projects: [
    { name: "node", testMatch: ["detector.test.ts", "node.test.ts"] },
    { name: "page", testMatch: ["detector.test.ts", "browser.test.ts"] },
    { name: "worker", testMatch: "detector.test.ts" },
  ],
});
