// What the badge and the popup show. Session storage outlives the service worker, and never reaches the disk.
import type { PageSummary } from "../../web/page/scan.ts";

export interface EngineStatus {
  using: "local" | "server" | "none";
  /** Why the preferred engine is not in use. */
  problem?: string | undefined;
}

export interface TabStatus {
  frames: Record<string, PageSummary>;
  /** The mark last visited. */
  cursor?: { frameId: number; index: number };
}

export const tabKey = (tabId: number): string => `tab:${tabId}`;

export async function loadTabStatus(tabId: number): Promise<TabStatus> {
  const stored = await chrome.storage.session.get<Record<string, TabStatus>>(tabKey(tabId));
  return stored[tabKey(tabId)] ?? { frames: {} };
}

export async function loadEngineStatus(): Promise<EngineStatus> {
  const { engine } = await chrome.storage.session.get<{ engine?: EngineStatus }>("engine");
  return engine ?? { using: "local" };
}

export function countMarks({ frames }: TabStatus): number {
  return Object.values(frames).reduce((sum, { marks }) => sum + marks, 0);
}
