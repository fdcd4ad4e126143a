// Adds up what a tab's frames report, for the badge and for stepping through the marks.
import type { PageSummary } from "../../web/page/scan.ts";
import { send } from "../common/messages.ts";
import {
  countMarks,
  type EngineStatus,
  loadEngineStatus,
  loadTabStatus,
  type TabStatus,
  tabKey,
} from "../common/status.ts";

async function update(tabId: number, change: (status: TabStatus) => TabStatus): Promise<TabStatus> {
  return navigator.locks.request("status", async () => {
    const status = change(await loadTabStatus(tabId));
    await chrome.storage.session.set({ [tabKey(tabId)]: status });
    await drawBadge(tabId);
    return status;
  });
}

async function drawBadge(tabId: number): Promise<void> {
  const count = countMarks(await loadTabStatus(tabId));
  const failed = (await loadEngineStatus()).using === "none";
  const text = failed ? "!" : count > 999 ? "999+" : String(count || "");
  // The tab may have closed meanwhile.
  await Promise.allSettled([
    chrome.action.setBadgeText({ tabId, text }),
    chrome.action.setBadgeBackgroundColor({ tabId, color: failed ? "#b45309" : "#be123c" }),
  ]);
}

export async function recordFrame(
  tabId: number,
  frameId: number,
  summary: PageSummary,
  newPage: boolean,
): Promise<void> {
  await update(tabId, (status) => {
    const { frames, ...rest }: TabStatus = newPage ? { frames: {} } : status;
    const { [frameId]: _, ...others } = frames;
    return {
      ...rest,
      frames: summary.marks > 0 || summary.unsupported ? { ...others, [frameId]: summary } : others,
    };
  });
}

export async function recordEngine(engine: EngineStatus): Promise<void> {
  await navigator.locks.request("status", async () => {
    const shown = await loadEngineStatus();
    if (shown.using === engine.using && shown.problem === engine.problem) return;
    await chrome.storage.session.set({ engine });
    for (const { id } of await chrome.tabs.query({})) if (id !== undefined) await drawBadge(id);
  });
}

export function forgetTab(tabId: number): Promise<void> {
  return navigator.locks.request("status", () => chrome.storage.session.remove(tabKey(tabId)));
}

/** Goes to the next or previous mark, through one frame after another, and wraps around. */
export async function step(tabId: number, by: 1 | -1): Promise<void> {
  const { frames, cursor } = await update(tabId, (status) => {
    const count = countMarks(status);
    const from = status.cursor ?? (by === 1 ? -1 : 0);
    return count > 0 ? { ...status, cursor: (from + by + count) % count } : status;
  });
  let index = cursor ?? 0;
  for (const [id, { marks }] of Object.entries(frames)) {
    const frameId = Number(id);
    if (index < marks) {
      // A frame that was removed could not always say so.
      const gone = (): Promise<void> => recordFrame(tabId, frameId, { marks: 0, unsupported: false }, false);
      return send("frame", "visit", index, { tabId, frameId }).catch(gone);
    }
    index -= marks;
  }
}
