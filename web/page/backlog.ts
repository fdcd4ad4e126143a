// The blocks that await a verdict, sent to the detector a few at a time, nearest first.
import { type TextDetector, type Urgency, type Verdict, VerdictCache } from "../detector.ts";
import { type Block, isGone } from "./blocks.ts";
import { boxOf, type Nearness, nearAmong, nearnessOf } from "./nearness.ts";

export interface BacklogListener {
  approaching(block: Block): void;
  scored(block: Block, verdict: Verdict): void;
  /** Whether the detector's last answer was a failure. */
  failing(failing: boolean): void;
}

// About 20 ms of work, which is as long as a draft or newly visible text then waits.
const batchLength = 400;
const batchSize = 8;
const longestRetryMs = 60_000;

export class Backlog {
  readonly #detector: TextDetector;
  readonly #listener: BacklogListener;
  readonly #signal: AbortSignal;
  readonly #queues: Record<Nearness, Set<Block>> = { visible: new Set(), near: new Set(), far: new Set() };
  readonly #waiting = new Map<Element, Set<Block>>();
  // Near the screen, and with too many blocks for all of them to be as near as the box.
  readonly #tall = new Set<Element>();
  readonly #busy = new Set<Urgency>();
  readonly #approaches = new IntersectionObserver((entries) => this.#reorder(entries), {
    root: document,
    rootMargin: "100%",
    scrollMargin: "100%",
  });
  #cache = new VerdictCache();
  #failures = 0;
  #retry: ReturnType<typeof setTimeout> | undefined;

  constructor(detector: TextDetector, listener: BacklogListener, signal: AbortSignal) {
    this.#detector = detector;
    this.#listener = listener;
    this.#signal = signal;
    document.addEventListener("visibilitychange", () => this.send(), { signal });
    addEventListener("scroll", () => this.#reorderTall(), { signal, capture: true, passive: true });
    signal.addEventListener("abort", () => {
      this.#approaches.disconnect();
      clearTimeout(this.#retry);
    });
  }

  known(text: string): Verdict | undefined {
    return this.#cache.get(text);
  }

  /** Also disowns the answers that are on their way. */
  forgetVerdicts(isStale: (text: string) => boolean): void {
    this.#cache = this.#cache.without(isStale);
    this.#resume();
  }

  add(block: Block, nearness: Nearness): void {
    const box = boxOf(block.container);
    const blocks = (this.#waiting.get(box) ?? new Set<Block>()).add(block);
    this.#waiting.set(box, blocks);
    // Observing afresh reports the box again, now as a tall one.
    if (blocks.size === batchSize + 1) this.#approaches.unobserve(box);
    this.#approaches.observe(box);
    this.#enqueue(block, nearness);
  }

  /** Returns whether the block was waiting. */
  delete(block: Block): boolean {
    const box = boxOf(block.container);
    const blocks = this.#waiting.get(box);
    if (!blocks?.delete(block)) return false;
    this.#dequeue(block);
    if (blocks.size === 0) {
      this.#waiting.delete(box);
      this.#tall.delete(box);
      this.#approaches.unobserve(box);
    }
    return true;
  }

  dropRemoved(): void {
    for (const [box, blocks] of this.#waiting)
      if (isGone(box)) for (const block of blocks) this.delete(block);
  }

  /** Keeps one batch in flight for what is on or near the screen, and one for the rest. */
  send(): void {
    if (this.#signal.aborted || document.hidden || this.#retry !== undefined) return;
    const { visible, near, far } = this.#queues;
    if (visible.size + near.size > 0) void this.#score(visible.size > 0 ? visible : near, "visible");
    else if (far.size > 0 && !this.#busy.has("visible")) void this.#score(far, "rest");
  }

  async #score(queue: Set<Block>, urgency: Urgency): Promise<void> {
    if (this.#busy.has(urgency)) return;
    this.#busy.add(urgency);
    const cache = this.#cache;
    const { blocks, texts } = this.#takeBatch(queue);
    try {
      const verdicts = await (texts.length > 0 ? this.#detector.detect(texts, urgency) : nextTask());
      for (const [index, text] of texts.entries())
        cache.set(text, verdicts[index] ?? { spans: [], supported: true });
      if (texts.length > 0) this.#failures = 0;
    } catch {
      this.#retry ??= setTimeout(() => this.#resume(), Math.min(250 * 2 ** this.#failures++, longestRetryMs));
    }
    this.#busy.delete(urgency);
    if (this.#signal.aborted) return;

    this.#listener.failing(this.#failures > 0);
    for (const block of blocks) {
      const verdict = this.#cache.get(block.text);
      if (verdict && this.delete(block)) this.#listener.scored(block, verdict);
    }
    this.send();
  }

  #takeBatch(queue: Set<Block>): { blocks: Block[]; texts: string[] } {
    const blocks: Block[] = [];
    const texts = new Set<string>();
    let length = 0;
    for (const block of queue) {
      blocks.push(block);
      if (!texts.has(block.text) && !this.#cache.get(block.text)) {
        texts.add(block.text);
        length += block.text.length;
      }
      if (length >= batchLength || texts.size >= batchSize || blocks.length >= 16 * batchSize) break;
    }
    return { blocks, texts: [...texts] };
  }

  #resume(): void {
    clearTimeout(this.#retry);
    this.#retry = undefined;
    this.send();
  }

  #reorder(entries: IntersectionObserverEntry[]): void {
    for (const { target, isIntersecting, boundingClientRect } of entries) {
      const onScreen = isIntersecting && nearnessOf(boundingClientRect) === "visible";
      const blocks = this.#waiting.get(target) ?? new Set();
      if (isIntersecting && blocks.size > batchSize) {
        this.#tall.add(target);
        continue;
      }
      this.#tall.delete(target);
      for (const block of blocks)
        this.#enqueue(block, onScreen ? "visible" : isIntersecting ? "near" : "far");
    }
    this.#reorderTall();
  }

  #reorderTall(): void {
    for (const box of this.#tall) {
      const blocks = [...(this.#waiting.get(box) ?? [])];
      const near = new Map(nearAmong(blocks));
      for (const block of blocks) this.#enqueue(block, near.get(block) ?? "far");
    }
    this.send();
  }

  #enqueue(block: Block, nearness: Nearness): void {
    if (this.#queues[nearness].has(block)) return;
    this.#dequeue(block);
    this.#queues[nearness].add(block);
    if (nearness !== "far") this.#listener.approaching(block);
  }

  #dequeue(block: Block): void {
    for (const queue of Object.values(this.#queues)) queue.delete(block);
  }
}

/** Keeps a long run of remembered verdicts from becoming one long task. */
function nextTask(): Promise<Verdict[]> {
  return new Promise((resolve) => setTimeout(resolve, 0, []));
}
