import { element } from "../../web/dom/overlay.ts";
import { find } from "../../web/dom/tree.ts";
import { messageOf } from "../../web/engine/engine.ts";
import {
  categories,
  loadSettings,
  parseSettings,
  type Settings,
  siteOf,
  updateSettings,
  watchSettings,
} from "../common/settings.ts";
import { download, on, onFiles } from "./actions.ts";
import { bindEngineOptions } from "./engine-options.ts";
import { bindChoice, translate, translatePage } from "./page.ts";

const maxSettingsBytes = 1 << 20;

function bindCategories(): void {
  const boxes = categories.map((value) => element("input", { type: "checkbox", value }));
  const list = find("#categories");
  list.append(...boxes.map((box) => element("label", {}, box, translate(`page_${box.value}`))));
  list.onchange = () =>
    updateSettings(() => ({ categories: categories.filter((_, index) => boxes[index]?.checked) }));
  void watchSettings((settings) => {
    for (const box of boxes) box.checked = settings.categories.some((category) => category === box.value);
  });
}

/** The detector reads "half-wit" as two words, so as one entry it would never match. */
const isPhrase = (entry: string): boolean => /\s|\p{L}{2}[-/]\p{L}{2}/u.test(entry);

function bindWords(name: "allowedWords" | "markedWords"): void {
  const field = find<HTMLTextAreaElement>(`#${name}`);
  // On each key, so that closing the tab loses nothing.
  on(`#${name}`, "input", async () => {
    const entries = field.value
      .toWellFormed()
      .toLowerCase()
      .split(/[\n,;]/)
      .map((entry) => entry.trim());
    await updateSettings(() => ({
      [name]: [...new Set(entries.filter((entry) => entry && !isPhrase(entry)))],
    }));
    const phrase = entries.find(isPhrase);
    if (phrase) throw new Error(translate("notOneWord", phrase));
  });
  void watchSettings((settings) => {
    if (!document.hasFocus() || document.activeElement !== field) field.value = settings[name].join("\n");
  });
}

function bindSwitch(name: "warnInDrafts" | "onByDefault"): void {
  const box = find<HTMLInputElement>(`#${name}`);
  box.role = "switch";
  box.onchange = () => updateSettings(() => ({ [name]: box.checked }));
  void watchSettings((settings) => {
    box.checked = settings[name];
  });
}

function showSites({ sites }: Settings): void {
  const rows = Object.entries(sites).map(([site, enabled]) => {
    const remove = (): Promise<void> =>
      updateSettings(({ sites: { [site]: _, ...others } }) => ({ sites: others }));
    return element(
      "div",
      { className: "row" },
      element("span", { className: "tally" }, site),
      element("span", { className: "muted" }, translate(enabled ? "on" : "off")),
      element(
        "button",
        { type: "button", ariaLabel: translate("removeSite", site), onclick: remove },
        translate("remove"),
      ),
    );
  });
  find("#sites").replaceChildren(...rows);
}

async function addSite(): Promise<undefined> {
  const input = find<HTMLInputElement>("#addSite input");
  const typed = input.value.trim().replace(/^\*\./, "");
  const url = URL.parse(typed.includes("://") ? typed : `https:${typed}`);
  if (!url || /\s/.test(typed)) throw new Error(translate("badSite", input.value));
  await updateSettings(({ sites, onByDefault }) => ({
    sites: { ...sites, [siteOf(url.href)]: !onByDefault },
  }));
  input.value = "";
}

async function importSettings([file]: File[]): Promise<string> {
  if (!file) return "";
  try {
    if (file.size > maxSettingsBytes) throw new Error(translate("notSettings"));
    const settings = parseSettings(await file.text());
    await updateSettings(() => settings);
  } catch (error) {
    throw new Error(`${file.name}: ${messageOf(error)}`);
  }
  return translate("imported");
}

translatePage();
bindChoice("mode");
bindChoice("sensitivity");
bindCategories();
bindWords("allowedWords");
bindWords("markedWords");
bindSwitch("warnInDrafts");
bindSwitch("onByDefault");
on("#addSite", "submit", addSite);
on("#exportSettings", "click", async () =>
  download("barb-settings.json", JSON.stringify(await loadSettings(), null, 2)),
);
onFiles("#importSettings", "#settingsFile", importSettings);
void watchSettings(showSites);
void bindEngineOptions();
