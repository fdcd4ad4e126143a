// In the cover modes, hides text that has no verdict yet: first by node, then, once read, by block.
import { hasWords } from "../detector.ts";
import { HighlightLayer } from "../dom/highlights.ts";
import { type Block, rangeOf } from "./blocks.ts";
import { nearnessOfContents } from "./nearness.ts";

const longestMs = 1000;
const maxHiddenVeils = 1000;
const manyElements = 500;
const hugeArrival = 4000;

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
    // A frame that is out of view is never painted, so the list must not grow.
    const narrows = !document.hidden && nodes.length > 0 && this.#fresh.length < manyElements;
    // Even a veil that is narrowed before the paint has by then cost time for each of its nodes.
    const waits = narrows && !!document.documentElement && holdAtLeast(nodes, hugeArrival);
    for (const node of overflowing ? [document] : nodes) {
      if (!(node instanceof DocumentType)) this.#cover(node, waits ? [] : [contentsOf(node)]);
    }
    if (!narrows) return;
    if (this.#fresh.length === 0) requestAnimationFrame(() => this.#narrow());
    if (waits) this.#beforePaint.observe(document.documentElement);
    this.#fresh.push(...nodes);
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
    if (this.#active && !this.#veiled.has(block)) this.#cover(block, [rangeOf(block)]);
    this.#veiled.add(block);
  }

  lift(key: Node | Block): void {
    const entry = this.#entries.get(key);
    if (!entry) return;
    this.#entries.delete(key);
    for (const range of entry.ranges) this.#layer.delete(range);
    if (this.#entries.size === 0) this.#stopTimer();
  }

  #cover(key: Node | Block, ranges: Range[]): void {
    const until = (key instanceof Node ? undefined : this.#readingUntil) ?? performance.now() + longestMs;
    for (const range of ranges) this.#layer.add(range);
    this.lift(key);
    this.#entries.set(key, { ranges, until });
    if (this.#timer === undefined) this.#expire();
  }

  /** Just before the paint: a veil over 5,000 comments would add 60 ms to it, and as much when lifted. */
  #narrow(): void {
    const nodes = this.#fresh.splice(0);
    this.#beforePaint.disconnect();
    const large = holdAtLeast(nodes, manyElements);
    for (const node of new Set(nodes)) {
      const entry = this.#entries.get(node);
      if (!entry || (!large && entry.ranges.length > 0)) continue;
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

function holdAtLeast(nodes: Node[], elementCount: number): boolean {
  let size = 0;
  for (const node of nodes) {
    const elements = document.createTreeWalker(node, NodeFilter.SHOW_ELEMENT);
    do if (++size >= elementCount) return true;
    while (elements.nextNode());
  }
  return false;
}

function nearParts(node: Node): Node[] {
  if (node instanceof DocumentType || (node instanceof Text && !hasWords(node.data))) return [];
  if (node instanceof Element && nearnessOfContents(node) === "far") return [];
  return holdAtLeast([node], manyElements) ? [...node.childNodes].flatMap(nearParts) : [node];
}
