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

async function update(tabId: number, change: (status: TabStatus) => TabStatus): Promise<void> {
  await navigator.locks.request("status", async () => {
    const status = change(await loadTabStatus(tabId));
    await chrome.storage.session.set({ [tabKey(tabId)]: status });
    await drawBadge(tabId);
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

/** Goes to the next or previous mark that is not hidden, through one frame after another, and wraps around. */
export function step(tabId: number, by: 1 | -1): Promise<void> {
  return navigator.locks.request(`step:${tabId}`, async () => {
    const status = await loadTabStatus(tabId);
    const frames = Object.entries(status.frames).filter(([, { marks }]) => marks > 0);
    const { cursor } = status;
    const current = frames.findIndex(([id]) => Number(id) === cursor?.frameId);
    const first = current < 0 && by === 1 ? 0 : current;
    // The frame that it starts in comes round again, for the marks behind the cursor.
    for (let turn = 0; turn <= frames.length; turn++) {
      const frame = frames.at((first + by * turn) % frames.length);
      if (!frame) return;
      const [frameId, { marks }] = [Number(frame[0]), frame[1]];
      const edge = by === 1 ? 0 : marks - 1;
      const from = cursor && current >= 0 && turn === 0 ? cursor.index + by : edge;
      const index = await send("frame", "visit", { index: from, by }, { tabId, frameId }).catch(async () => {
        // A frame that was removed could not always say so.
        await recordFrame(tabId, frameId, { marks: 0, unsupported: false }, false);
      });
      if (typeof index !== "number") continue;
      await update(tabId, (latest) => ({ ...latest, cursor: { frameId, index } }));
      return;
    }
  });
}
