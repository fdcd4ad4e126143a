// Just enough WebDriver to drive Firefox with the built extension.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { built } from "../web/browser.ts";

const uuid = "00000000-0000-4000-8000-000000000001";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  server.close();
  return port;
}

export async function launchFirefox(extensionId) {
  const port = await freePort();
  // Without system access, Firefox refuses to drive an extension's own pages.
  const driver = spawn("geckodriver", ["--port", String(port), "--allow-system-access"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  await once(createInterface(driver.stdout), "line");
  let base = `http://127.0.0.1:${port}/session`;

  async function call(path, body, method = body ? "POST" : "GET") {
    const { value } = await (
      await fetch(base + path, {
        method,
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(body),
      })
    ).json();
    if (value?.error) throw new Error(`${path}: ${value.message}`);
    return value;
  }

  try {
    const prefs = { "extensions.webextensions.uuids": JSON.stringify({ [extensionId]: uuid }) };
    const session = await call("", {
      capabilities: { alwaysMatch: { "moz:firefoxOptions": { args: ["-headless"], prefs } } },
    });
    base += `/${session.sessionId}`;
    await call("/moz/addon/install", { path: join(built, "extension/firefox"), temporary: true });
  } catch (error) {
    driver.kill();
    throw error;
  }

  const element = async (selector) =>
    Object.values(await call("/element", { using: "css selector", value: selector }))[0];
  return {
    call,
    url: (path) => `moz-extension://${uuid}/${path}`,
    goto: (url) => call("/url", { url }),
    evaluate: (script, ...args) =>
      call("/execute/sync", { script: `return (${script})(...arguments)`, args }),
    type: async (selector, text) => call(`/element/${await element(selector)}/value`, { text }),
    click: async (selector) => call(`/element/${await element(selector)}/click`, {}),
    pointer: (...actions) => call("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] }),
    async close() {
      await call("", undefined, "DELETE").finally(() => driver.kill());
    },
  };
}
