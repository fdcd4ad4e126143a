// Chrome's service worker and Firefox's event page. It may be stopped at any moment, so tabs ask again.
import { applyCorrection } from "../../web/page/corrections.ts";
import { HostedEngine } from "../common/hosted-engine.ts";
import { receive, send } from "../common/messages.ts";
import { requestRescore, siteOf, toggleSite, updateSettings } from "../common/settings.ts";
import type { EngineStatus } from "../common/status.ts";
import { findCorrections, loadServer, noServer, saveCorrection } from "../common/vault.ts";
import { OffscreenEngine } from "./offscreen-engine.ts";
import { WorkQueue } from "./queue.ts";
import { Router } from "./router.ts";
import { forgetTab, recordEngine, recordFrame, step } from "./tabs.ts";

const local = forChrome ? new OffscreenEngine() : new HostedEngine();
const queue = new WorkQueue();

async function createRouter(): Promise<Router> {
  let shown: EngineStatus | undefined;
  // With storage broken, the built-in model still works.
  return new Router(local, await loadServer().catch(() => noServer), (status) => {
    if (status.using !== shown?.using || status.problem !== shown.problem) void recordEngine(status);
    shown = status;
  });
}

let router = createRouter();

receive("background", {
  async detect({ texts, urgency, options }) {
    const work = async () => (await router).detect(texts, options);
    const [results, corrections] = await Promise.all([
      queue.add(urgency, texts.join("").length, work),
      findCorrections(texts).catch(() => []),
    ]);
    return results.map((result, index) => applyCorrection(result, corrections[index]));
  },
  topSite: (_, { tab }) => siteOf(tab?.url ?? "about:blank"),
  async report({ newPage, ...summary }, { tab, frameId = 0, documentLifecycle = "active" }) {
    const unseen = documentLifecycle === "prerender" || documentLifecycle === "cached";
    if (tab?.id !== undefined && !unseen) await recordFrame(tab.id, frameId, summary, newPage);
  },
  async correct(correction, { tab }) {
    if (tab?.incognito) return;
    await saveCorrection(correction);
    await requestRescore(correction.text);
  },
  async allowWords(words, { tab }) {
    if (tab?.incognito) return;
    await updateSettings(({ allowedWords, markedWords }) => ({
      allowedWords: [...new Set([...allowedWords, ...words])],
      markedWords: markedWords.filter((marked) => !words.includes(marked)),
    }));
  },
});

receive("controls", {
  step: ({ tabId, by }) => step(tabId, by),
  async reloadEngine() {
    router = local.reload().then(createRouter, createRouter);
    await router;
    await recordEngine({ using: (await loadServer()).use === "always" ? "server" : "local" });
    await requestRescore();
  },
});

chrome.runtime.onInstalled.addListener(async ({ reason }) => {
  await chrome.contextMenus.removeAll();
  chrome.contextMenus.create({
    id: "mark-as-toxic",
    title: chrome.i18n.getMessage("markAsToxic"),
    contexts: ["selection"],
  });
  if (reason === "install") await chrome.tabs.create({ url: "welcome.html" });
});

// On the browser's own pages, no content script listens.
const ignoreAbsence = (): void => undefined;

chrome.contextMenus.onClicked.addListener(({ frameId = 0 }, tab) => {
  if (tab?.id !== undefined)
    send("frame", "markSelection", null, { tabId: tab.id, frameId }).catch(ignoreAbsence);
});

chrome.commands.onCommand.addListener((command, tab) => {
  const tabId = tab?.id;
  if (tabId === undefined) return;
  if (command === "next-mark") void step(tabId, 1);
  if (command === "previous-mark") void step(tabId, -1);
  if (command === "reveal") send("frame", "reveal", null, { tabId }).catch(ignoreAbsence);
  if (command === "toggle-site")
    send("frame", "site", null, { tabId, frameId: 0 }).then(toggleSite, ignoreAbsence);
});

chrome.tabs.onRemoved.addListener(forgetTab);
