// Starts Chromium with the built extension.
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { built, launchOptions } from "../web/browser.ts";

export async function launchExtension({
  folder = join(built, "extension/chrome"),
  args = [],
  ...options
} = {}) {
  const context = await chromium.launchPersistentContext("", {
    ...launchOptions,
    ...options,
    ignoreDefaultArgs: ["--disable-extensions"],
    args: [
      ...launchOptions.args,
      `--disable-extensions-except=${folder}`,
      `--load-extension=${folder}`,
      ...args,
    ],
  });
  const isWelcome = (page) => page.url().endsWith("/welcome.html");
  while (!context.pages().some(isWelcome)) await new Promise((resolve) => setTimeout(resolve, 50));
  // One of the extension's own pages, which unlike the service worker is never stopped.
  const control = context.pages().find(isWelcome);
  const url = (path) => new URL(path, control.url()).href;
  await control.goto(url("options.html"));

  const devtools = await context.browser().newBrowserCDPSession();
  const targets = async (type) =>
    (await devtools.send("Target.getTargets", { filter: [{ type }] })).targetInfos;
  const tabId = async (page) => {
    await page.bringToFront();
    return control.evaluate(async () => (await chrome.tabs.query({ active: true }))[0].id);
  };

  return {
    context,
    control,
    url,
    tabId,
    /** Replaces the settings: what is left out takes its default. */
    configure: (settings) => control.evaluate((settings) => chrome.storage.local.set({ settings }), settings),
    badge: async (page) =>
      control.evaluate((tabId) => chrome.action.getBadgeText({ tabId }), await tabId(page)),

    async open(path) {
      const page = await context.newPage();
      await page.goto(url(path));
      return page;
    },

    /** The popup, in a tab of its own, as it is while `page` is in front. */
    async popupFor(page) {
      const popup = await context.newPage();
      await page.bringToFront();
      await popup.goto(url("popup.html"));
      return popup;
    },

    /** Fires one of the browser's own events, which a test cannot cause, in the service worker. */
    async fire(api, event, detail, page) {
      const tab = { id: await tabId(page) };
      const worker = context.serviceWorkers().at(-1);
      await worker.evaluate(
        ([api, event, ...args]) => chrome[api][event].dispatch(...args),
        [api, event, detail, tab],
      );
    },

    /** The targets that Playwright does not show: "worker", "service_worker" or "background_page". */
    targets,

    async kill(type) {
      const [{ targetId }] = await targets(type);
      if (type !== "worker") return devtools.send("Target.closeTarget", { targetId });
      const { sessionId } = await devtools.send("Target.attachToTarget", { targetId });
      const message = JSON.stringify({
        id: 1,
        method: "Runtime.evaluate",
        params: { expression: "close()" },
      });
      await devtools.send("Target.sendMessageToTarget", { sessionId, message });
    },
  };
}
