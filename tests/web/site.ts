// A loopback site: pages that a test writes, over the built demo and widget.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { build } from "esbuild";
import { built } from "./browser.ts";

const types = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export function html(body, lang = "en") {
  return `<!doctype html><html lang="${lang}"><meta charset="utf-8"><title>Test</title><link rel="icon" href="data:,"><body>${body}</body></html>`;
}

/** Bundles one of the tests' own scripts for a page. */
export async function bundle(entry) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    write: false,
    loader: { ".css": "text" },
    define: { "process.env.NODE_ENV": '"production"', global: "globalThis" },
  });
  return outputFiles[0].text;
}

export async function startSite() {
  const routes = new Map();
  const requests = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const body = Buffer.concat(await Array.fromAsync(request)).toString();
    requests.push({ path: pathname, method: request.method, headers: request.headers, body });
    const route = routes.get(pathname);
    if (typeof route?.content === "function") return route.content(response, body);
    const content = route?.content ?? (await readFile(join(built, "demo", pathname)).catch(() => undefined));
    if (content === undefined) return response.writeHead(404).end();
    const type = types[extname(pathname)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type, ...route?.headers }).end(content);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();

  return {
    requests,
    url: (path, host = "127.0.0.1") => `http://${host}:${port}${path}`,
    /** `content` is the body, or a function that answers. Returns the address. */
    put(path, content, headers = {}) {
      routes.set(path, { content, headers });
      return this.url(path);
    },
    page(body, headers = {}) {
      return this.put(`/page-${routes.size}.html`, html(body), headers);
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
