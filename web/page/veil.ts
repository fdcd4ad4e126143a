// In the cover modes, hides text that has no verdict yet: first by node, then, once read, by block.
import { HighlightLayer } from "../dom/highlights.ts";
import { type Block, rangeOf } from "./blocks.ts";

const longestMs = 1000;
const maxHiddenVeils = 1000;

interface Entry {
  range: Range;
  until: number;
}

export class Veil {
  readonly #layer = new HighlightLayer("barb-pending");
  readonly #entries = new Map<Node | Block, Entry>();
  readonly #veiled = new WeakSet<Block>();
  // Blocks inherit the deadline of the nodes that they are read from.
  #readingUntil: number | undefined;
  #active = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(signal: AbortSignal) {
    signal.addEventListener("abort", () => this.setActive(false));
    document.addEventListener("visibilitychange", () => this.#restartClocks(), { signal });
  }

  get active(): boolean {
    return this.#active;
  }

  setActive(active: boolean): void {
    this.#active = active;
    if (!active) this.#liftAll();
  }

  coverNodes(nodes: Node[]): void {
    // Nothing expires in a hidden tab.
    const overflowing = document.hidden && this.#entries.size > maxHiddenVeils;
    if (overflowing) this.#liftAll();
    for (const node of overflowing ? [document] : nodes) {
      if (node instanceof DocumentType) continue;
      const range = new Range();
      range.selectNodeContents(node);
      this.#cover(node, range);
    }
  }

  /** Returns a function that lifts the nodes' veils of this moment, and none that come later. */
  takeNodes(): () => void {
    const taken = [...this.#entries].filter(([key]) => key instanceof Node);
    this.#readingUntil = taken[0]?.[1].until;
    return () => {
      this.#readingUntil = undefined;
      for (const [key, entry] of taken) if (this.#entries.get(key) === entry) this.lift(key);
    };
  }

  coverBlock(block: Block): void {
    if (this.#active && !this.#veiled.has(block)) this.#cover(block, rangeOf(block));
    this.#veiled.add(block);
  }

  lift(key: Node | Block): void {
    const entry = this.#entries.get(key);
    if (!entry) return;
    this.#entries.delete(key);
    this.#layer.delete(entry.range);
    if (this.#entries.size === 0) this.#stopTimer();
  }

  #cover(key: Node | Block, range: Range): void {
    const until = (key instanceof Node ? undefined : this.#readingUntil) ?? performance.now() + longestMs;
    this.#layer.add(range);
    this.lift(key);
    this.#entries.set(key, { range, until });
    if (this.#timer === undefined) this.#expire();
  }

  #expire(): void {
    this.#stopTimer();
    if (document.hidden) return;
    const now = performance.now();
    let next = Number.POSITIVE_INFINITY;
    for (const [key, { until }] of this.#entries) {
      if (until <= now) this.lift(key);
      else next = Math.min(next, until);
    }
    if (this.#entries.size > 0) this.#timer = setTimeout(() => this.#expire(), next - now);
  }

  #restartClocks(): void {
    for (const entry of this.#entries.values()) entry.until = performance.now() + longestMs;
    this.#expire();
  }

  #liftAll(): void {
    for (const key of this.#entries.keys()) this.lift(key);
  }

  #stopTimer(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
