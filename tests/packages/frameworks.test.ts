// The npm tarball in real applications, and the static site, in empty folders outside the checkout.
import { execFileSync, spawn } from "node:child_process";
import { cpSync, globSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { test as base, expect } from "@playwright/test";

const packed = (pattern) => globSync(join(import.meta.dirname, "../../build/packages", pattern))[0];

const test = base.extend({
  launchOptions: [{ executablePath: process.env.BARB_CHROMIUM }, { scope: "worker" }],
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  app: async ({}, use) => {
    const cwd = mkdtempSync(join(tmpdir(), "barb-app-"));
    const env = {
      ...process.env,
      NEXT_TELEMETRY_DISABLED: "1",
      PATH: `${cwd}/node_modules/.bin:${process.env.PATH}`,
    };
    const servers = [];
    const run = (program, ...args) => execFileSync(program, args, { cwd, env, stdio: "inherit" });
    await use({
      run,
      install(name) {
        cpSync(join(import.meta.dirname, name), cwd, { recursive: true });
        run("npm", "install", "--silent", packed("barb-spans-*.tgz"));
      },
      /** Resolves to the address that the server prints. */
      start(program, ...args) {
        const server = spawn(program, args, { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
        servers.push(server);
        return new Promise((resolve, reject) => {
          server.on("exit", () => reject(new Error(`${program} ended`)));
          server.stdout.on("data", (data) => {
            const address = stripVTControlCharacters(String(data)).match(/http:\/\/127\.0\.0\.1:\d+/);
            if (address) resolve(address[0]);
          });
        });
      },
    });
    for (const server of servers) server.kill();
    rmSync(cwd, { recursive: true, maxRetries: 5 });
  },
});
test.setTimeout(600_000);

async function expectLibraryAndWidget(page, address) {
  const patiently = { timeout: 60_000 };
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(address);
  await expect(page.locator("output")).toHaveText("idiot", patiently);
  await page.locator("textarea").fill("You are an idiot.");
  await expect(page.locator("barb-warning")).toBeVisible(patiently);
  expect(errors).toEqual([]);
}

test("Vite, in development and built", async ({ app, page }) => {
  const local = ["--host", "127.0.0.1", "--port", "0"];
  app.install("vite");
  app.run("vite", "build");
  await expectLibraryAndWidget(page, await app.start("vite", "preview", ...local));
  await expectLibraryAndWidget(page, await app.start("vite", ...local));
});

test("Next.js in production, on the client and on the server", async ({ app, page, request }) => {
  app.install("next");
  app.run("next", "build");
  const address = await app.start("next", "start", "--hostname", "127.0.0.1", "--port", "0");
  await expectLibraryAndWidget(page, address);
  const answer = await request.post(`${address}/api`, { data: "You are an idiot." });
  expect((await answer.json()).spans).toMatchObject([{ text: "idiot" }]);
});

test("the static site scans a file with only a file server behind it", async ({ app, page }) => {
  app.run("python3", "-m", "zipfile", "--extract", packed("barb-demo-*.zip"), "site");
  const address = await app.start("python3", "-u", "-m", "http.server", "--bind", "127.0.0.1", "0");
  await page.goto(`${address}/site/`);
  const buffer = Buffer.from("id,text\n1,You are a moron.\n2,Good morning.\n");
  await page.locator("#file").setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer });
  await expect(page.locator("#post mark")).toHaveText(["moron"], { timeout: 60_000 });
});
