// <script type="module" src="/barb/widget.js"></script> watches every field marked data-barb.
import type { Category, MarkingOptions, Sensitivity } from "../../wasm/types.ts";
import { Draft, type DraftResult } from "../drafts/draft.ts";
import { fieldOf } from "../drafts/fields.ts";
import { claimField } from "../drafts/watch.ts";
import { type Engine, messageOf } from "../engine/engine.ts";
import { LocalEngine } from "../engine/local.ts";
import { ServerEngine } from "../engine/server.ts";
import { english, type Strings } from "../strings.ts";
import { confirmBeforePosting } from "./confirm.ts";

export interface WidgetOptions extends MarkingOptions {
  /** The address of a `barb serve`, used instead of a downloaded model. */
  server?: string | undefined;
  /** A bundle's folder. Default: model/ beside widget.js. */
  model?: string | undefined;
  /** Asks "post anyway?" once before the field's form is submitted. */
  confirm?: boolean | undefined;
  strings?: Partial<Strings> | undefined;
  onResult?: ((result: DraftResult) => void) | undefined;
}

const localEngines = new Map<string | undefined, LocalEngine>();
const watched = new WeakMap<HTMLElement, AbortController>();

// Bundlers find the worker only in exactly this form.
const startWorker = (): Worker => new Worker(new URL("./worker.js", import.meta.url), { type: "module" });

function engineFor({ server, model }: WidgetOptions): Engine {
  if (server !== undefined)
    return new ServerEngine(new URL(server || "/", document.baseURI), { patient: true });
  const folder = model && new URL(model.replace(/\/*$/, "/"), document.baseURI).href;
  const engine = localEngines.get(folder) ?? new LocalEngine(startWorker, { model: folder, cache: true });
  localEngines.set(folder, engine);
  return engine;
}

function start(field: HTMLElement, options: WidgetOptions, signal: AbortSignal): void {
  const { sensitivity, categories, allowedWords, markedWords } = options;
  const engine = engineFor(options);
  const announce = (type: string, detail: unknown): boolean =>
    field.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  let works = true;
  const onError = (error: unknown): void => {
    if (works) console.warn("Barb cannot check this field:", messageOf(error));
    works = false;
    announce("barb-error", { message: messageOf(error) });
  };

  const draft = new Draft(field, {
    detector: {
      detect: (texts) => engine.detect(texts, { sensitivity, categories, allowedWords, markedWords }),
    },
    signal,
    strings: { ...english, ...options.strings },
    onError,
    onResult: (result) => {
      works = true;
      options.onResult?.(result);
      announce("barb-result", result);
    },
  });
  claimField(field, () => works, signal);
  if (options.confirm) confirmBeforePosting(draft, signal);
  engine.detect([], {}).catch(onError);
}

/** Warns in a field from its first focus on, and returns the function that stops. */
export function watch(field: HTMLElement, options: WidgetOptions = {}): () => void {
  const watching = new AbortController();
  const { signal } = watching;
  watched.get(field)?.abort();
  watched.set(field, watching);
  if (field.matches(":focus-within")) start(field, options, signal);
  else field.addEventListener("focusin", () => start(field, options, signal), { signal, once: true });
  return () => watching.abort();
}

/** Each attribute comes from the marked element, or else from the script tag. */
function optionsOf(marked: HTMLElement): WidgetOptions {
  const script = [...document.scripts].find(({ src }) => src === import.meta.url);
  const data = { ...script?.dataset, ...marked.dataset };
  return {
    server: data.barbServer,
    model: data.barbModel,
    sensitivity: data.barbSensitivity as Sensitivity | undefined,
    categories: data.barbCategories?.trim().split(/[\s,]+/) as Category[] | undefined,
    confirm: data.barbConfirm !== undefined,
  };
}

function watchIfMarked(target: EventTarget | null | undefined): void {
  const marked = target instanceof Element && target.closest<HTMLElement>("[data-barb]");
  const field = marked && fieldOf(target);
  if (field && !watched.has(field)) watch(field, optionsOf(marked));
}

// A server-side renderer may import this module too.
if (typeof document !== "undefined") {
  // A field that fades in has the focus before it is visible.
  for (const type of ["focusin", "beforeinput"]) {
    addEventListener(type, (event) => watchIfMarked(event.composedPath()[0]), { capture: true });
  }
  watchIfMarked(document.activeElement);
}
