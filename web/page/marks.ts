// Paints verdicts, and finds the mark at a point or a place in the reading order.
import type { Span } from "../detector.ts";
import { HighlightLayer } from "../dom/highlights.ts";
import { clipped, holds, isRendered, showsAt } from "../dom/sight.ts";
import { compareDocumentOrder } from "../dom/tree.ts";
import { type Block, type Container, rangeOf } from "./blocks.ts";
import { commentAround } from "./comment.ts";
import { nearnessOf } from "./nearness.ts";

export const modes = ["mark", "cover", "comment"] as const;
export type Mode = (typeof modes)[number];

export interface Mark {
  block: Block;
  span: Span;
  range: Range;
  /** What is hidden on its account. The marks of one block share a comment's cover. */
  cover?: Range | undefined;
}

export class Marks {
  readonly #marked = new HighlightLayer("barb-mark");
  readonly #covered = new HighlightLayer("barb-cover");
  readonly #byBlock = new Map<Block, Mark[]>();
  // By text too, so that a row which is recycled for another message is covered again.
  #revealed = new WeakMap<Container, Set<string>>();
  #mode: Mode;
  #count = 0;

  constructor(mode: Mode) {
    this.#mode = mode;
  }

  get count(): number {
    return this.#count;
  }

  get covering(): boolean {
    return this.#mode !== "mark";
  }

  setMode(mode: Mode): void {
    if (mode === this.#mode) return;
    this.#mode = mode;
    this.#revealed = new WeakMap();
    for (const block of [...this.#byBlock.keys()]) this.paint(block);
  }

  paint(block: Block): void {
    this.erase(block);
    const spans = block.verdict?.spans ?? [];
    if (spans.length === 0) return;

    const covering = this.covering && !this.#revealed.get(block.container)?.has(block.text);
    const comment = covering && this.#mode === "comment" ? commentAround(block) : undefined;
    const marks = spans.map((span): Mark => {
      const range = rangeOf(block, span.start, span.end);
      return { block, span, range, cover: covering ? (comment ?? range) : undefined };
    });
    for (const { range, cover } of marks) (cover ? this.#covered : this.#marked).add(cover ?? range);
    this.#byBlock.set(block, marks);
    this.#count += marks.length;
  }

  erase(block: Block): void {
    for (const { range, cover } of this.#byBlock.get(block) ?? []) {
      (cover ? this.#covered : this.#marked).delete(cover ?? range);
      this.#count--;
    }
    this.#byBlock.delete(block);
  }

  eraseWhere(condition: (block: Block) => boolean): void {
    for (const block of this.#byBlock.keys()) if (condition(block)) this.erase(block);
  }

  restore(): void {
    this.#marked.restore();
    this.#covered.restore();
  }

  /** Shows a block, and every other that lies under the same cover. */
  reveal({ cover }: Mark): void {
    const under = this.#all().filter(
      (mark) => mark.cover && cover?.intersectsNode(mark.range.startContainer),
    );
    for (const block of new Set(under.map((mark) => mark.block))) {
      const texts = this.#revealed.get(block.container) ?? new Set<string>();
      this.#revealed.set(block.container, texts.add(block.text));
      this.paint(block);
    }
  }

  revealOnScreen(): void {
    for (const mark of this.#all()) {
      if (mark.cover && nearnessOf(mark.cover.getBoundingClientRect()) === "visible") this.reveal(mark);
    }
  }

  inReadingOrder(): Mark[] {
    return this.#all().sort(
      ({ range: first }, { range: second }) =>
        compareDocumentOrder(first.startContainer, second.startContainer) ||
        first.startOffset - second.startOffset,
    );
  }

  under(x: number, y: number): Mark | undefined {
    return this.#all().find(({ range, cover = range }) => {
      // Measuring text that the browser has skipped would lay it out.
      if (!isRendered(range.startContainer, { contentVisibilityAuto: true })) return false;
      const node = cover.commonAncestorContainer;
      const line = [...cover.getClientRects()].find((box) => holds(box, x, y));
      return line && holds(clipped(node, line), x, y) && showsAt(node, x, y);
    });
  }

  #all(): Mark[] {
    return [...this.#byBlock.values()].flat();
  }
}
