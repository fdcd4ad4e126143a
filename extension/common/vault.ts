// What content scripts must never see. It lies in the extension's own IndexedDB, which they cannot open.
import { clear, createStore, del, get, getMany, set, values } from "idb-keyval";
import type { Correction } from "../../web/page/corrections.ts";

export interface ServerSettings {
  use: "never" | "fallback" | "always";
  address: string;
  key: string;
}

export interface StoredBundle {
  name: string;
  files: Record<string, Blob>;
}

const engineStore = createStore("engine-v1", "values");
const correctionStore = createStore("corrections-v1", "values");

export const noServer: ServerSettings = { use: "never", address: "", key: "" };

export async function loadServer(): Promise<ServerSettings> {
  return (await get<ServerSettings>("server", engineStore)) ?? noServer;
}

export const saveServer = (server: ServerSettings): Promise<void> => set("server", server, engineStore);

export const loadBundle = (): Promise<StoredBundle | undefined> => get("bundle", engineStore);
export const saveBundle = (bundle: StoredBundle): Promise<void> => set("bundle", bundle, engineStore);
export const deleteBundle = (): Promise<void> => del("bundle", engineStore);

export const findCorrections = (texts: string[]): Promise<(Correction | undefined)[]> =>
  getMany(texts, correctionStore);
export const allCorrections = (): Promise<Correction[]> => values(correctionStore);
export const saveCorrection = (correction: Correction): Promise<void> =>
  set(correction.text, correction, correctionStore);
export const deleteCorrections = (): Promise<void> => clear(correctionStore);

/** JSON Lines for `barb-train tune`, with offsets in code points. */
export function formatCorrections(corrections: Correction[]): string {
  const lines = corrections.map(({ text, spans }) => {
    const codePoints = (offset: number): number => [...text.slice(0, offset)].length;
    const offsets = spans.map(({ start, end }) => [codePoints(start), codePoints(end)]);
    return `${JSON.stringify({ format_version: 1, text: text.toWellFormed(), spans: offsets, toxic: spans.length > 0 })}\n`;
  });
  return lines.join("");
}
