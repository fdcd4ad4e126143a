import type { Category, ModelInfo, Sensitivity } from "../../wasm/types.ts";
import type { TextDetector } from "../detector.ts";
import { element } from "../dom/overlay.ts";
import { find } from "../dom/tree.ts";
import { Draft, type DraftResult } from "../drafts/draft.ts";
import { claimField } from "../drafts/watch.ts";
import { type Engine, messageOf, type Outcome } from "../engine/engine.ts";
import { LocalEngine } from "../engine/local.ts";
import { ServerEngine } from "../engine/server.ts";
import type { Mode } from "../page/marks.ts";
import { PageScan } from "../page/scan.ts";
import { english } from "../strings.ts";
import { FileScan } from "./files.ts";

const { signal } = new AbortController();
const field = find<HTMLTextAreaElement>("#draft");
const startWorker = (): Worker => new Worker("barb/worker.js", { type: "module" });
const local = new LocalEngine(startWorker, { cache: true }, { patient: true });
let engine: Engine = local;
let choice = new AbortController();

const chosen = (name: string): string => find<HTMLInputElement>(`[name=${name}]:checked`).value;

async function detect(texts: string[]): Promise<Outcome[]> {
  const asked = choice.signal;
  try {
    return await engine.detect(texts, { sensitivity: chosen("sensitivity") as Sensitivity });
  } catch (error) {
    // A request that a change of engine cut short is no failure.
    if (asked.aborted) return detect(texts);
    throw error;
  }
}

const detector: TextDetector = {
  async detect(texts, urgency) {
    await engine.detect([], {});
    const started = performance.now();
    const results = await detect(texts);
    if (urgency === "draft") find("#timing").textContent = `${Math.round(performance.now() - started)} ms`;
    return results;
  },
};

function scoreRow(name: string, score: number): HTMLElement {
  const percent = `${Math.round(score * 100)}%`;
  const bar = element("span", { className: "bar" });
  bar.style.setProperty("--share", percent);
  return element("div", {}, element("span", {}, name), bar, element("span", {}, percent));
}

function showResult({ toxic, supported, parts }: DraftResult): void {
  const outcomes = parts as Outcome[];
  const skipped = outcomes.find((part) => part.skipped)?.skipped;
  const unmarked = supported ? "Nothing to mark" : "Language not covered";
  find("#verdict").textContent = toxic ? "Words marked" : skipped ? `Skipped: ${skipped}` : unmarked;
  // A long draft is scored in parts, and shows its worst.
  const worst = outcomes.toSorted((first, second) => second.toxicity - first.toxicity)[0];
  const labels = Object.entries(worst?.labels ?? {}).map(([name, score]) =>
    scoreRow(english[name as Category], score),
  );
  find("#scores").replaceChildren(scoreRow("Toxicity", worst?.toxicity ?? 0), ...labels);
}

function showError(error: unknown): void {
  Object.assign(find("#status"), { className: "error", textContent: messageOf(error) });
}

const draft = new Draft(field, { detector, signal, onResult: showResult, onError: showError });
const scan = new PageScan({ detector, signal, mode: chosen("mode") as Mode, shadowRootOf: () => null });
const files = new FileScan(detect);
claimField(field, () => true, signal);

function rescore(): void {
  draft.rescore();
  scan.rescore();
  void files.rescore();
}

const chooser = find<HTMLSelectElement>("#engine");
const keyField = find<HTMLInputElement>("#key");
const localPromise = find("#promise").textContent;

/** When `barb serve` is the host, its bundles can be tried too. */
async function offerServerModels(): Promise<void> {
  const key = keyField.value.trim();
  const response = await fetch("v1/models", { headers: key ? { Authorization: `Bearer ${key}` } : {} });
  find("#unlock").hidden = response.status !== 401;
  if (key) find("#unlock span").textContent = "The server refused that key";
  if (!response.ok) return;
  const { models } = (await response.json()) as { models: ModelInfo[] };
  chooser.append(...models.map(({ name }) => new Option(`${name}, on the server`, name)));
  find("#engines").hidden = false;
}

keyField.addEventListener("change", () => offerServerModels().catch(showError));

chooser.addEventListener("change", () => {
  choice.abort();
  choice = new AbortController();
  const options = { model: chooser.value, key: keyField.value.trim(), patient: true, signal: choice.signal };
  engine = chooser.value ? new ServerEngine(new URL(".", location.href), options) : local;
  find("#promise").textContent = chooser.value
    ? `The model runs on ${location.host}, which gets what you type and the files that you open.`
    : localPromise;
  rescore();
});

addEventListener("change", ({ target }) => {
  const { name, value } = target as HTMLInputElement;
  if (name === "mode") scan.setMode(value as Mode);
  if (name === "sensitivity") rescore();
});

for (const example of document.querySelectorAll<HTMLButtonElement>(".examples button")) {
  example.addEventListener("click", () => {
    field.value = example.value;
    void draft.check();
  });
}

local.load().then(({ name, languages }) => {
  const names = languages.map((tag) => new Intl.DisplayNames("en", { type: "language" }).of(tag));
  find("#status").textContent = `Model: ${name} · ${names.join(", ")}`;
}, showError);
// A static host may answer with a page of its own.
offerServerModels().catch(() => undefined);
