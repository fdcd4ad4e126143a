// What the tests of web/ and extension/ share: the build, a browser, and ways to see what a user sees.
import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import axe from "axe-core";

export const root = join(import.meta.dirname, "../..");
export const built = resolve(process.env.BARB_WEB_BUILD ?? join(root, "build"));

export const launchOptions = {
  executablePath:
    process.env.BARB_CHROMIUM ?? spawnSync("which", ["chromium"], { encoding: "utf8" }).stdout.trim(),
  // Nothing but loopback resolves, and a name under .test is plain HTTP on loopback.
  args: ["--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"],
};

/** The text under one of Barb's highlights, sorted. */
export function highlighted(page, name = "barb-mark") {
  return page.evaluate((name) => [...(CSS.highlights.get(name) ?? [])].map(String).sort(), name);
}

/** The middle of the highlight that has this text. */
export function centreOf(page, text, name = "barb-mark") {
  return page.evaluate(
    ([text, name]) => {
      const range = [...CSS.highlights.get(name)].find((range) => String(range).includes(text));
      const [{ x, y, width, height }] = range.getClientRects();
      return [x + width / 2, y + height / 2];
    },
    [text, name],
  );
}

/** Resolves after the page has painted and then had nothing to do. */
export function settled(page) {
  return page.evaluate(
    () =>
      new Promise((done) =>
        requestAnimationFrame(() => requestAnimationFrame(() => requestIdleCallback(done))),
      ),
  );
}

export async function accessibilityViolations(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run());
  return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(", ")}`);
}

/** The distinct colours in part of the page, as "r,g,b". */
export async function coloursIn(page, clip) {
  const png = await page.screenshot({ clip });
  return page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, image.height);
      const colours = new Set();
      for (let at = 0; at < data.length; at += 4) colours.add(data.subarray(at, at + 3).join());
      return [...colours];
    },
    [...png],
  );
}
