// A static server and a browser, for the library's tests and benchmarks.
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "@playwright/test";

export const root = join(import.meta.dirname, "../..");

const types = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
};

/**
 * Serves `folders`, by first path segment, and an empty page at `/`. Pages are cross-origin isolated, and
 * their policy allows neither eval, blob: URLs nor another origin.
 */
export async function serve(folders) {
  const server = createServer(async (request, response) => {
    response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
    response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
    response.setHeader("Content-Security-Policy", "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'");
    const [, mount, ...path] = new URL(request.url, "http://localhost").pathname.split("/");
    if (!mount) return response.writeHead(200, { "Content-Type": "text/html" }).end("<!doctype html>");
    const file = join(folders[mount] ?? "/nowhere", ...path);
    const info = await stat(file).catch(() => undefined);
    if (!info?.isFile()) return response.writeHead(404).end();
    const type = types[extname(file)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type, "Content-Length": info.size });
    createReadStream(file).pipe(response);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

export function launchChromium(...args) {
  return chromium.launch({ executablePath: process.env.BARB_CHROMIUM, args });
}
