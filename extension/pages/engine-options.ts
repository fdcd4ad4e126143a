// The options that lie in the vault: corrections, another bundle and the server.
import { find } from "../../web/dom/tree.ts";
import { messageOf } from "../../web/engine/engine.ts";
import { LocalEngine } from "../../web/engine/local.ts";
import { ServerEngine } from "../../web/engine/server.ts";
import { startWorker } from "../common/hosted-engine.ts";
import { send } from "../common/messages.ts";
import { requestRescore, watchSettings } from "../common/settings.ts";
import * as vault from "../common/vault.ts";
import { download, on, onFiles } from "./actions.ts";
import { translate } from "./page.ts";

const probe = ["Hello."];

async function showVault(): Promise<void> {
  const [corrections, bundle] = await Promise.all([vault.allCorrections(), vault.loadBundle()]);
  find("#corrections").textContent = translate("correctionCount", corrections.length.toLocaleString());
  for (const id of ["#exportCorrections", "#deleteCorrections"])
    find<HTMLButtonElement>(id).disabled = corrections.length === 0;
  find("#model").textContent = bundle ? translate("loadedModel", bundle.name) : translate("builtInModel");
  find<HTMLButtonElement>("#resetBundle").disabled = !bundle;
}

/** The bundle runs once in a worker of its own, so a bad one never replaces a good one. */
async function loadBundle(chosen: File[]): Promise<string> {
  const topLevel = chosen.filter((file) => file.webkitRelativePath.split("/").length <= 2);
  if (!topLevel.some(({ name }) => name === "barb.json")) throw new Error(translate("notBundle"));
  const files = Object.fromEntries(topLevel.map((file) => [file.name, file]));
  const trial = new LocalEngine(startWorker, { model: files });
  try {
    const { name } = await trial.load(probe);
    // Copies, because a File only points at the disk.
    const copies = topLevel.map(async (file) => [file.name, new Blob([await file.arrayBuffer()])]);
    await vault.saveBundle({ name, files: Object.fromEntries(await Promise.all(copies)) });
  } finally {
    await trial.stop();
  }
  await send("controls", "reloadEngine", null);
  return translate("bundleLoaded");
}

async function saveServer(form: HTMLFormElement): Promise<string> {
  const server = Object.fromEntries(new FormData(form)) as unknown as vault.ServerSettings;
  if (server.use !== "never") {
    if (!/^https?:$/.test(URL.parse(server.address)?.protocol ?? ""))
      throw new Error(translate("badAddress"));
    // Firefox asks for consent of its own before an extension sends page text anywhere.
    const consent = { data_collection: ["websiteContent"] } as chrome.permissions.Permissions;
    const asks = "browser_specific_settings" in chrome.runtime.getManifest();
    if (asks && !(await chrome.permissions.request(consent))) throw new Error(translate("noConsent"));
    await new ServerEngine(server.address, server).detect(probe, {}).catch((error: unknown) => {
      throw new Error(translate("serverFailed", messageOf(error)));
    });
  }
  await vault.saveServer(server);
  await send("controls", "reloadEngine", null);
  return translate("saved");
}

export async function bindEngineOptions(): Promise<void> {
  on("#exportCorrections", "click", async () =>
    download("barb-corrections.jsonl", vault.formatCorrections(await vault.allCorrections())),
  );
  on("#deleteCorrections", "click", async () => {
    if (!confirm(translate("confirmDelete"))) return;
    await vault.deleteCorrections();
    await requestRescore();
  });
  onFiles("#chooseBundle", "#bundleFiles", loadBundle);
  on("#resetBundle", "click", async () => {
    await vault.deleteBundle();
    await send("controls", "reloadEngine", null);
  });

  const form = find<HTMLFormElement>("#server");
  on("#server", "submit", () => saveServer(form));
  // Every other option holds at once, so a user who chooses "Never" does not look for Save.
  on("#server select", "change", async () =>
    find<HTMLSelectElement>("#server select").value === "never" ? saveServer(form) : translate("unsaved"),
  );
  for (const [name, value] of Object.entries(await vault.loadServer()))
    find<HTMLInputElement>(`#server [name=${name}]`).value = value;
  await watchSettings(showVault);
}
