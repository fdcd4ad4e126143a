// What the popup, the options and the first-run page share.
import { element } from "../../web/dom/overlay.ts";
import { find } from "../../web/dom/tree.ts";
import { modes } from "../../web/page/marks.ts";
import { sensitivities, updateSettings, watchSettings } from "../common/settings.ts";

export const translate = (key: string, ...values: string[]): string => chrome.i18n.getMessage(key, values);

/** Fills in each data-text and data-label attribute's message. */
export function translatePage(): void {
  document.documentElement.lang = translate("language");
  document.documentElement.dir = translate("direction");
  for (const node of document.querySelectorAll<HTMLElement>("[data-text], [data-label]")) {
    const { text, label } = node.dataset;
    if (text) node.textContent = translate(text);
    if (label) node.ariaLabel = node.title = translate(label);
  }
}

/** Draws a setting's choices in the fieldset of the same id, and keeps the two in step. */
export function bindChoice(name: "mode" | "sensitivity"): void {
  const inputs = (name === "mode" ? modes : sensitivities).map((value) =>
    element("input", {
      type: "radio",
      name,
      value,
      onchange: () => updateSettings(() => ({ [name]: value })),
    }),
  );
  const labels = inputs.map((input) => element("label", {}, input, translate(`${name}_${input.value}`)));
  find(`#${name}`).append(
    element("legend", { className: "muted" }, translate(name)),
    element("div", { className: "segments" }, ...labels),
  );
  void watchSettings((settings) => {
    for (const input of inputs) input.checked = input.value === settings[name];
  });
}
