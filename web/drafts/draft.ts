// One watched field: it is checked after each pause in typing, and never edited.
import { type Span, splitText, type TextDetector, type Verdict, VerdictCache } from "../detector.ts";
import { isOurs } from "../dom/tree.ts";
import { english, type Strings } from "../strings.ts";
import { isPlainField, isSensitive } from "./fields.ts";
import { shiftSpans } from "./shift.ts";
import { type Underline, underlineFor } from "./underline.ts";
import { Warning } from "./warning.ts";

export interface DraftResult extends Verdict {
  text: string;
  toxic: boolean;
  /** The detector's own answer for each part of the text, of which a short draft has one. */
  parts: Verdict[];
}

export interface DraftOptions {
  detector: TextDetector;
  signal: AbortSignal;
  strings?: Strings | undefined;
  /** Asked before each warning, so that two copies of Barb do not both warn. */
  mayWarn?: (field: HTMLElement) => boolean;
  onResult?: (result: DraftResult) => void;
  onError?: (error: unknown) => void;
}

const pauseMs = 100;

export class Draft {
  readonly field: HTMLElement;
  readonly #options: DraftOptions;
  readonly #underline: Underline;
  readonly #warning: Warning;
  #cache = new VerdictCache();
  #text = "";
  #checked = true;
  #spans: Span[] = [];
  #composing = false;
  #checking: Promise<void> | undefined;
  #pause: ReturnType<typeof setTimeout> | undefined;
  #frame: number | undefined;
  #following: AbortController | undefined;

  constructor(field: HTMLElement, options: DraftOptions) {
    this.field = field;
    this.#options = options;
    this.#underline = underlineFor(field);
    this.#warning = new Warning(field, options.strings ?? english);

    const { signal } = options;
    const compose = (composing: boolean): void => {
      this.#composing = composing;
      this.#onEdit();
    };
    field.addEventListener("input", () => this.#onEdit(), { signal });
    field.addEventListener("compositionstart", () => compose(true), { signal });
    field.addEventListener("compositionend", () => compose(false), { signal });
    // Rich editors cancel the input and change the DOM themselves.
    const edits = new MutationObserver(() => this.#onEdit());
    if (!isPlainField(field)) edits.observe(field, { childList: true, characterData: true, subtree: true });
    signal.addEventListener("abort", () => {
      edits.disconnect();
      clearTimeout(this.#pause);
      this.#spans = [];
      this.#paint();
    });
    this.#onEdit();
  }

  get toxic(): boolean {
    return this.#spans.length > 0;
  }

  /** Whether the last verdict is about the text as it now stands. */
  get checked(): boolean {
    this.#sync();
    return this.#checked;
  }

  /** Resolves when the text has a verdict or the detector has failed. One request is in flight at most. */
  check(): Promise<void> {
    this.#checking ??= this.#checkUntilCurrent().finally(() => {
      this.#checking = undefined;
    });
    return this.#checking;
  }

  rescore(): void {
    this.#cache = new VerdictCache();
    this.#checked = false;
    void this.check();
  }

  /** Returns whether the user can see the question, which a hidden field cannot show. */
  ask(onConfirm: () => void): boolean {
    this.field.scrollIntoView({ block: "nearest", behavior: "instant" });
    this.#warning.ask(onConfirm);
    this.#paint();
    return this.#warning.focusQuestion();
  }

  #onEdit(): void {
    this.#repaintSoon();
    clearTimeout(this.#pause);
    if (!this.#composing) this.#pause = setTimeout(() => void this.check(), pauseMs);
  }

  #sync(): void {
    const text = this.field.isConnected && !isSensitive(this.field) ? this.#underline.read() : "";
    this.#spans = shiftSpans(this.#spans, this.#text, text);
    // Even if the edit is then undone, it has taken spans away.
    if (text !== this.#text) this.#checked = false;
    this.#text = text;
  }

  async #checkUntilCurrent(): Promise<void> {
    const { signal, mayWarn, onResult, onError } = this.#options;
    try {
      while (!this.checked && !this.#composing) {
        const [text, cache] = [this.#text, this.#cache];
        const verdict = await this.#score(text, cache);
        if (signal.aborted) return;
        if (cache !== this.#cache) continue;
        const silent = verdict.toxic && mayWarn?.(this.field) === false;
        [this.#text, this.#checked, this.#spans] = [text, true, silent ? [] : verdict.spans];
        this.#paint();
        onResult?.(verdict);
      }
    } catch (error) {
      onError?.(error);
    }
  }

  async #score(text: string, cache: VerdictCache): Promise<DraftResult> {
    const whole: DraftResult = { text, toxic: false, supported: true, spans: [], parts: [] };
    for (const chunk of splitText(text)) {
      if (this.#options.signal.aborted) break;
      const verdict =
        cache.get(chunk.text) ?? (await this.#options.detector.detect([chunk.text], "draft"))[0];
      if (!verdict) continue;
      cache.set(chunk.text, verdict);
      whole.parts.push(verdict);
      whole.toxic ||= verdict.spans.length > 0;
      whole.supported &&= verdict.supported;
      for (const span of verdict.spans) {
        whole.spans.push({ ...span, start: span.start + chunk.start, end: span.end + chunk.start });
      }
    }
    return whole;
  }

  #repaintSoon(): void {
    if (this.toxic || this.#following) this.#frame ??= requestAnimationFrame(() => this.#paint());
  }

  #paint(): void {
    this.#frame = undefined;
    if (this.toxic) this.#sync();
    this.#underline.paint(this.#spans);
    this.#warning.update(this.#spans);
    if (this.toxic) this.#following ??= this.#follow();
    else {
      this.#following?.abort();
      this.#following = undefined;
    }
  }

  /** While something shows, repaints on whatever may move the field or clear it without an input event. */
  #follow(): AbortController {
    const following = new AbortController();
    const repaint = (): void => this.#repaintSoon();
    const options = { signal: following.signal, capture: true, passive: true };
    for (const type of ["scroll", "resize", "transitionend", "animationend"])
      addEventListener(type, repaint, options);
    for (const type of ["click", "keyup", "submit", "reset"])
      addEventListener(type, () => this.#onEdit(), options);
    addEventListener("keydown", (event) => this.#warning.onKey(event), { ...options, passive: false });
    // Scrolling inside a shadow tree does not reach the window.
    this.field.getRootNode().addEventListener("scroll", repaint, options);

    const resizes = new ResizeObserver(repaint);
    resizes.observe(this.field);
    const mutations = new MutationObserver(
      (records) => records.some(({ target }) => !isOurs(target)) && repaint(),
    );
    mutations.observe(document, { childList: true, attributes: true, subtree: true });
    following.signal.addEventListener("abort", () => {
      resizes.disconnect();
      mutations.disconnect();
    });
    return following;
  }
}
