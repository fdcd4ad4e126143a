import type { TextDetector, Urgency, Verdict } from "../../web/detector.ts";
import { applyCorrection, type Correction } from "../../web/page/corrections.ts";
import { send, Unreachable } from "../common/messages.ts";
import { markingOptions, type Settings } from "../common/settings.ts";

/** Asks the background. What is taught in a private window is held here, and ends with the page. */
export class BackgroundDetector implements TextDetector {
  settings: Settings;
  readonly #onOrphaned: () => void;
  readonly #privateCorrections = new Map<string, Correction>();
  readonly #privateWords: string[] = [];

  constructor(settings: Settings, onOrphaned: () => void) {
    this.settings = settings;
    this.#onOrphaned = onOrphaned;
  }

  async detect(texts: string[], urgency: Urgency): Promise<Verdict[]> {
    const allowedWords = [...this.settings.allowedWords, ...this.#privateWords];
    const ask = (): Promise<Verdict[]> =>
      send("background", "detect", {
        texts,
        urgency,
        options: { ...markingOptions(this.settings), allowedWords },
      });
    const verdicts = await ask().catch((error: unknown) => {
      // The extension was updated or turned off, and this script left behind.
      if (!chrome.runtime?.id) this.#onOrphaned();
      // Asking again starts a service worker that was stopped in mid-request.
      else if (error instanceof Unreachable) return ask();
      throw error;
    });
    return verdicts.map((verdict, index) =>
      applyCorrection(verdict, this.#privateCorrections.get(texts[index] ?? "")),
    );
  }

  async correct(correction: Correction): Promise<void> {
    if (chrome.extension.inIncognitoContext) this.#privateCorrections.set(correction.text, correction);
    else await send("background", "correct", correction);
  }

  async allowWords(words: string[]): Promise<void> {
    const lowered = words.map((word) => word.toLowerCase());
    if (chrome.extension.inIncognitoContext) this.#privateWords.push(...lowered);
    else await send("background", "allowWords", lowered);
  }

  /** Starts the engine ahead of the first text. A failure shows on the badge. */
  warm(): void {
    this.detect([], "draft").catch(() => undefined);
  }
}
