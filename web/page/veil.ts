// In the cover modes, hides text that has no verdict yet: first by node, then, once read, by block.
import { hasWords } from "../detector.ts";
import { HighlightLayer } from "../dom/highlights.ts";
import { type Block, rangeOf } from "./blocks.ts";
import { nearnessOfContents } from "./nearness.ts";

const longestMs = 1000;
const maxHiddenVeils = 1000;
const manyElements = 500;

interface Entry {
  ranges: Range[];
  until: number;
}

export class Veil {
  readonly #layer = new HighlightLayer("barb-pending");
  readonly #entries = new Map<Node | Block, Entry>();
  readonly #veiled = new WeakSet<Block>();
  // Blocks inherit the deadline of the nodes that they are read from.
  #readingUntil: number | undefined;
  #fresh: Node[] = [];
  // Its first report comes before this frame's paint, even for what arrives in an animation frame.
  readonly #beforePaint = new ResizeObserver(() => this.#narrow());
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
      this.#cover(node, contentsOf(node));
    }
    if (document.hidden || nodes.length === 0) return;
    if (this.#fresh.length === 0) requestAnimationFrame(() => this.#narrow());
    if (document.documentElement && isLarge(nodes)) this.#beforePaint.observe(document.documentElement);
    // A frame that is out of view is never painted, so this must not grow.
    if (this.#fresh.length < manyElements) this.#fresh.push(...nodes);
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
    for (const range of entry.ranges) this.#layer.delete(range);
    if (this.#entries.size === 0) this.#stopTimer();
  }

  #cover(key: Node | Block, range: Range): void {
    const until = (key instanceof Node ? undefined : this.#readingUntil) ?? performance.now() + longestMs;
    this.#layer.add(range);
    this.lift(key);
    this.#entries.set(key, { ranges: [range], until });
    if (this.#timer === undefined) this.#expire();
  }

  /** Just before the paint: a veil over 5,000 comments would add 60 ms to it, and as much when lifted. */
  #narrow(): void {
    const nodes = this.#fresh.splice(0);
    this.#beforePaint.disconnect();
    if (!isLarge(nodes)) return;
    for (const node of new Set(nodes)) {
      const entry = this.#entries.get(node);
      if (!entry) continue;
      const ranges = nearParts(node).map(contentsOf);
      for (const range of ranges) this.#layer.add(range);
      for (const range of entry.ranges) this.#layer.delete(range);
      entry.ranges = ranges;
    }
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

function contentsOf(node: Node): Range {
  const range = new Range();
  range.selectNodeContents(node);
  return range;
}

function isLarge(nodes: Node[]): boolean {
  let size = 0;
  return nodes.some((node) => {
    size += sizeOf(node);
    return size >= manyElements;
  });
}

/** Counts no further than `manyElements`. */
function sizeOf(node: Node): number {
  const elements = document.createTreeWalker(node, NodeFilter.SHOW_ELEMENT);
  let size = 1;
  while (size < manyElements && elements.nextNode()) size++;
  return size;
}

function nearParts(node: Node): Node[] {
  if (node instanceof DocumentType || (node instanceof Text && !hasWords(node.data))) return [];
  if (node instanceof Element && nearnessOfContents(node) === "far") return [];
  return sizeOf(node) < manyElements ? [node] : [...node.childNodes].flatMap(nearParts);
}
