// The settings that content scripts may read. Anything secret or private belongs in vault.ts.
import type { Category, MarkingOptions, Sensitivity } from "../../wasm/types.ts";
import { type Mode, modes } from "../../web/page/marks.ts";

export const sensitivities: Sensitivity[] = ["low", "normal", "high"];
export const categories: Category[] = [
  "insult",
  "profanity",
  "identity_attack",
  "threat",
  "severe",
  "sexual",
];

export interface Settings {
  format_version: 1;
  mode: Mode;
  sensitivity: Sensitivity;
  categories: Category[];
  allowedWords: string[];
  markedWords: string[];
  warnInDrafts: boolean;
  /** For sites that have no rule. */
  onByDefault: boolean;
  /** A rule also holds for the site's subdomains. */
  sites: Record<string, boolean>;
}

const defaults: Settings = {
  format_version: 1,
  mode: "mark",
  sensitivity: "normal",
  categories,
  allowedWords: [],
  markedWords: [],
  warnInDrafts: true,
  onByDefault: true,
  sites: {},
};

type Check = (value: unknown) => boolean;
const oneOf =
  (choices: readonly unknown[]): Check =>
  (value) =>
    choices.includes(value);
const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);
const isBoolean: Check = (value) => typeof value === "boolean";
const isWord: Check = (value) => typeof value === "string" && /^\S+$/.test(value) && value.isWellFormed();
const isRecord = (value: unknown): value is object =>
  typeof value === "object" && !!value && !Array.isArray(value);

const checks: Record<keyof Settings, Check> = {
  format_version: oneOf([1]),
  mode: oneOf(modes),
  sensitivity: oneOf(sensitivities),
  categories: listOf(oneOf(categories)),
  allowedWords: listOf(isWord),
  markedWords: listOf(isWord),
  warnInDrafts: isBoolean,
  onByDefault: isBoolean,
  sites: (value) => isRecord(value) && Object.values(value).every(isBoolean),
};

/** Reads an exported file. A setting that it leaves out takes its default. */
export function parseSettings(json: string): Settings {
  const parsed: unknown = JSON.parse(json);
  if (!isRecord(parsed) || !("format_version" in parsed))
    throw new Error(chrome.i18n.getMessage("notSettings"));
  for (const [name, value] of Object.entries(parsed)) {
    if (!Object.hasOwn(checks, name) || !checks[name as keyof Settings](value)) {
      throw new Error(chrome.i18n.getMessage("badSetting", [name, JSON.stringify(value).slice(0, 80)]));
    }
  }
  return { ...defaults, ...parsed } as Settings;
}

export async function loadSettings(): Promise<Settings> {
  const { settings } = await chrome.storage.local.get<{ settings?: Settings }>("settings");
  return { ...defaults, ...settings };
}

/** Only for the extension's own pages and background, which share the lock. */
export async function updateSettings(change: (settings: Settings) => Partial<Settings>): Promise<void> {
  await navigator.locks.request("settings", async () => {
    const settings = await loadSettings();
    await chrome.storage.local.set({ settings: { ...settings, ...change(settings) } });
  });
}

/** Picks the texts whose earlier verdicts no longer hold. */
export type Staleness = (text: string) => boolean;

/** Counts the changes of the model and the corrections. */
interface Revision {
  count: number;
  /** Of the one text that the last change was about. */
  length?: number | undefined;
}

/** Calls back now, and after each change. */
export async function watchSettings(
  listener: (settings: Settings, isStale?: Staleness) => void,
): Promise<void> {
  let seen: { marking: string; count: number } | undefined;
  const refresh = async (): Promise<void> => {
    const [settings, { count, length }] = await Promise.all([loadSettings(), loadRevision()]);
    const marking = JSON.stringify(markingOptions(settings));
    const before = seen ?? { marking, count };
    seen = { marking, count };
    const sameMarking = marking === before.marking;
    const oneText = sameMarking && count === before.count + 1 && length !== undefined;
    if (sameMarking && count === before.count) listener(settings);
    else listener(settings, (text) => !oneText || text.length === length);
  };
  chrome.storage.local.onChanged.addListener(refresh);
  // A page that was kept for the Back button has heard of no change since.
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  await refresh();
}

async function loadRevision(): Promise<Revision> {
  return (await chrome.storage.local.get<{ revision?: Revision }>("revision")).revision ?? { count: 0 };
}

/**
 * Tells open tabs that the model or the corrections have changed. Of one corrected text they learn only the
 * length, which spares them nearly all the work and keeps the text from other sites.
 */
export async function requestRescore(text?: string): Promise<void> {
  await navigator.locks.request("settings", async () => {
    const revision: Revision = { count: (await loadRevision()).count + 1, length: text?.length };
    await chrome.storage.local.set({ revision });
  });
}

export function markingOptions({
  sensitivity,
  categories,
  allowedWords,
  markedWords,
}: Settings): MarkingOptions {
  return { sensitivity, categories, allowedWords, markedWords };
}

export function siteOf(url: string): string {
  const { hostname, protocol } = new URL(url.replace(/^blob:/, ""));
  return hostname.replace(/^www\./, "") || protocol;
}

/** The most specific rule decides. */
export function isOn({ sites, onByDefault }: Settings, site: string): boolean {
  const domains = site.split(".").map((_, index, labels) => labels.slice(index).join("."));
  const ruled = domains.find((domain) => Object.hasOwn(sites, domain));
  return ruled === undefined ? onByDefault : sites[ruled] === true;
}

export function toggleSite(site: string): Promise<void> {
  return updateSettings((settings) => {
    const wanted = !isOn(settings, site);
    const { [site]: _, ...others } = settings.sites;
    const needsRule = isOn({ ...settings, sites: others }, site) !== wanted;
    return { sites: needsRule ? { ...others, [site]: wanted } : others };
  });
}
