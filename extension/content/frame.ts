// Keeps the scan and the draft warnings of one document in step with the settings.
import type { ShadowRootOf } from "../../web/dom/tree.ts";
import { watchDrafts } from "../../web/drafts/watch.ts";
import { PageScan, type PageSummary } from "../../web/page/scan.ts";
import { english, type Strings } from "../../web/strings.ts";
import { isOn, type Settings, type Staleness } from "../common/settings.ts";
import { BackgroundDetector } from "./detector.ts";
import { nothing, startReporting } from "./reporter.ts";

const strings = Object.fromEntries(
  Object.keys(english).map((key) => [key, chrome.i18n.getMessage(`page_${key}`)]),
) as Strings;

// The elements that a page can give a shadow root. Firefox would also hand out the insides of its own controls.
const hostName = /-|^(article|aside|blockquote|body|div|footer|h\d|header|main|nav|p|section|span)$/;

export const shadowRootOf: ShadowRootOf = (element) => {
  if (!(element instanceof HTMLElement) || !hostName.test(element.localName)) return null;
  if (forChrome) return element.shadowRoot ?? chrome.dom.openOrClosedShadowRoot(element);
  return (element as { openOrClosedShadowRoot?: ShadowRoot | null }).openOrClosedShadowRoot ?? null;
};

export class Frame {
  readonly #site: string;
  readonly #detector: BackgroundDetector;
  readonly #life = new AbortController();
  readonly #report: (summary: PageSummary) => void;
  #reading: { scan: PageScan; stop: AbortController } | undefined;
  #writing: { drafts: { rescore(): void }; stop: AbortController } | undefined;

  constructor(site: string, settings: Settings) {
    this.#site = site;
    this.#detector = new BackgroundDetector(settings, () => this.stop());
    this.#report = startReporting(this.#life.signal);
    this.apply(settings);
  }

  get scan(): PageScan | undefined {
    return this.#reading?.scan;
  }

  apply(settings: Settings, isStale?: Staleness): void {
    this.#detector.settings = settings;
    const on = isOn(settings, this.#site) && !this.#life.signal.aborted;
    this.#setReading(on, settings);
    this.#setWriting(on && settings.warnInDrafts);
    if (isStale) this.#rescore(isStale);
  }

  stop(): void {
    this.#life.abort();
    this.apply(this.#detector.settings);
  }

  #rescore(isStale?: Staleness): void {
    this.scan?.rescore(isStale);
    this.#writing?.drafts.rescore();
  }

  #setReading(on: boolean, { mode }: Settings): void {
    if (this.#reading && on) this.#reading.scan.setMode(mode);
    else if (this.#reading) {
      this.#reading.stop.abort();
      this.#reading = undefined;
      this.#report(nothing);
    } else if (on) {
      const stop = new AbortController();
      // What is stored comes back as a change of settings, but a private lesson is not stored.
      const learned = (): void => {
        if (chrome.extension.inIncognitoContext) this.#rescore();
      };
      const scan = new PageScan({
        detector: this.#detector,
        signal: stop.signal,
        mode,
        strings,
        shadowRootOf,
        onChange: this.#report,
        onCorrection: (correction) => this.#detector.correct(correction).then(learned),
        onAllowWords: (words) => this.#detector.allowWords(words).then(learned),
      });
      this.#reading = { scan, stop };
      // The model loads while the page does.
      if (window === top && !document.hidden) this.#detector.warm();
    }
  }

  #setWriting(on: boolean): void {
    if (!on) {
      this.#writing?.stop.abort();
      this.#writing = undefined;
    } else if (!this.#writing) {
      const stop = new AbortController();
      const detector = this.#detector;
      const onFocus = (): void => detector.warm();
      this.#writing = {
        drafts: watchDrafts({ detector, signal: stop.signal, strings, shadowRootOf, onFocus }),
        stop,
      };
    }
  }
}
