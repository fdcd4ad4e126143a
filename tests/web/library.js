// The DOM library with a detector that the test controls: it marks two words, and can be held or broken.
import { watchDrafts } from "../../web/drafts/watch.ts";
import { LocalEngine } from "../../web/engine/local.ts";
import { PageScan } from "../../web/page/scan.ts";

const detector = {
  asked: [],
  gate: undefined,
  broken: false,
  instant: false,
  hold() {
    this.gate = Promise.withResolvers();
  },
  release() {
    this.gate.resolve();
  },
  async detect(texts) {
    this.asked.push(...texts);
    await this.gate?.promise;
    if (!this.instant) await new Promise((resolve) => setTimeout(resolve));
    if (this.broken) throw new Error("broken");
    return texts.map((text) => ({
      supported: true,
      spans: [...text.matchAll(/\b(idiot|moron)\b/g)].map(({ 0: word, index }) => ({
        start: index,
        end: index + word.length,
        text: word,
        score: 1,
        label: "insult",
      })),
    }));
  },
};

const running = new AbortController();

Object.assign(window, {
  detector,
  LocalEngine,
  stopBarb: () => running.abort(),
  startBarb(options) {
    window.scan = new PageScan({ detector, signal: running.signal, ...options });
    watchDrafts({ detector, signal: running.signal });
  },
});
