import { find } from "../../web/dom/tree.ts";
import { send } from "../common/messages.ts";
import { isOn, toggleSite, watchSettings } from "../common/settings.ts";
import { countMarks, loadEngineStatus, loadTabStatus } from "../common/status.ts";
import { bindChoice, translate, translatePage } from "./page.ts";

async function showEngine(): Promise<void> {
  const { using, problem } = await loadEngineStatus();
  const line = find("#engine");
  line.dataset.using = using;
  line.textContent = [translate(`engine_${using}`), problem].filter(Boolean).join(" ");
}

async function showMarks(tabId: number): Promise<void> {
  const status = await loadTabStatus(tabId);
  const count = countMarks(status);
  find("#count").textContent = count.toLocaleString();
  for (const id of ["#previous", "#next"]) find<HTMLButtonElement>(id).disabled = count === 0;
  find("#unsupported").hidden = !Object.values(status.frames).some(({ unsupported }) => unsupported);
}

async function showPage(): Promise<void> {
  const [{ id: tabId = chrome.tabs.TAB_ID_NONE } = {}] = await chrome.tabs.query({
    active: true,
    currentWindow: true,
  });
  const site = await send("frame", "site", null, { tabId, frameId: 0 });
  const on = find<HTMLInputElement>("#on");
  find("#site").textContent = site === location.hostname ? translate("thisPage") : site;
  on.role = "switch";
  on.onchange = () => toggleSite(site);
  find("#previous").onclick = () => send("controls", "step", { tabId, by: -1 });
  find("#next").onclick = () => send("controls", "step", { tabId, by: 1 });
  chrome.storage.session.onChanged.addListener(() => showMarks(tabId));
  await showMarks(tabId);
  await watchSettings((settings) => {
    on.checked = isOn(settings, site);
  });
  find("#page").hidden = false;
}

translatePage();
bindChoice("mode");
bindChoice("sensitivity");
find("#options").onclick = () => chrome.runtime.openOptionsPage();
chrome.storage.session.onChanged.addListener(showEngine);
void showEngine();
showPage().catch(() => {
  find("#unavailable").hidden = false;
});
