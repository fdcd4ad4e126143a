// Marks the toxic words of this document, and follows it as it changes.
//
//   const scan = new PageScan({ detector, signal });
import type { TextDetector, Verdict } from "../detector.ts";
import { styleHighlights } from "../dom/highlights.ts";
import { isRendered } from "../dom/sight.ts";
import { openShadowRoot, type ShadowRootOf } from "../dom/tree.ts";
import { english, type Strings } from "../strings.ts";
import { Backlog } from "./backlog.ts";
import { type Block, isGone } from "./blocks.ts";
import { MarkCard } from "./card.ts";
import { type Correction, withoutSpan, withWords } from "./corrections.ts";
import { keepMarksAlive } from "./keepalive.ts";
import { Marks, type Mode } from "./marks.ts";
import { nearnessOfBlock } from "./nearness.ts";
import { Veil } from "./veil.ts";
import { PageWalker } from "./walker.ts";

export interface PageSummary {
  marks: number;
  /** Some text was left alone, because the model does not cover its language. */
  unsupported: boolean;
}

export interface PageScanOptions {
  detector: TextDetector;
  signal: AbortSignal;
  mode?: Mode;
  strings?: Strings;
  shadowRootOf?: ShadowRootOf;
  onChange?: (summary: PageSummary) => void;
  /** With either handler, cards offer the matching action. The host then calls `rescore`. */
  onCorrection?: (correction: Correction) => void;
  onAllowWords?: (words: string[]) => void;
}

export class PageScan {
  readonly #options: PageScanOptions;
  readonly #marks: Marks;
  readonly #veil: Veil;
  readonly #backlog: Backlog;
  readonly #walker: PageWalker;
  readonly #card: MarkCard;
  readonly #stir: () => void;
  readonly #foreign = new Set<Block>();
  #summary: PageSummary = { marks: 0, unsupported: false };
  #mode: Mode;

  constructor(options: PageScanOptions) {
    const { detector, signal, mode = "mark", strings = english, shadowRootOf = openShadowRoot } = options;
    const { onCorrection } = options;
    this.#options = options;
    this.#mode = mode;
    this.#marks = new Marks(mode);
    this.#veil = new Veil(signal);
    this.#stir = keepMarksAlive(
      () => this.#marks.restore(),
      () => this.#marks.count > 0,
      signal,
    );
    this.#card = new MarkCard(
      this.#marks,
      strings,
      {
        notToxic: onCorrection && (({ block, span }) => onCorrection(withoutSpan(block, span))),
        allowWords: options.onAllowWords,
      },
      signal,
    );
    this.#backlog = new Backlog(
      detector,
      {
        approaching: (block) => block.verdict ?? this.#veil.coverBlock(block),
        scored: (block, verdict) => {
          this.#apply(block, verdict);
          this.#report();
        },
        // Text must not stay hidden for a verdict that is not coming.
        failing: (failing) => this.#veil.setActive(!failing && this.#mode !== "mark"),
      },
      signal,
    );
    this.#walker = new PageWalker(
      shadowRootOf,
      this.#veil,
      {
        replaced: (before, after, maybeNear) => this.#replace(before, after, maybeNear),
        removed: () => {
          this.#backlog.dropRemoved();
          this.#marks.eraseWhere(({ container }) => isGone(container));
          for (const block of this.#foreign) if (isGone(block.container)) this.#foreign.delete(block);
        },
        paused: () => {
          this.#backlog.send();
          this.#report();
        },
      },
      signal,
    );
    signal.addEventListener("abort", () => this.#marks.eraseWhere(() => true));

    styleHighlights(document);
    this.#veil.setActive(mode !== "mark");
    this.#walker.readAll(true);
  }

  setMode(mode: Mode): void {
    this.#mode = mode;
    this.#marks.setMode(mode);
    this.#veil.setActive(mode !== "mark");
  }

  /** Asks the detector again, about everything or only some texts. Each mark stays until its new verdict. */
  rescore(isStale: (text: string) => boolean = () => true): void {
    this.#backlog.forgetVerdicts(isStale);
    this.#walker.readAll(false);
  }

  /**
   * Scrolls to a mark, counted in reading order, and opens its card. It passes over hidden marks in the
   * direction given, and returns the one that it reached.
   */
  visit(index: number, by: 1 | -1 = 1): number | undefined {
    const marks = this.#marks.inReadingOrder();
    for (let mark = marks[index]; mark; mark = marks[index]) {
      if (isRendered(mark.range.startContainer) && mark.range.getClientRects().length > 0) {
        this.#card.visit(mark);
        return index;
      }
      index += by;
    }
    return undefined;
  }

  revealOnScreen(): void {
    this.#marks.revealOnScreen();
  }

  /** Reports the selected words as a correction, for each block that the selection starts or ends in. */
  markAsToxic(selection: Range): void {
    const ends = [selection.startContainer, selection.endContainer];
    for (const block of new Set(ends.flatMap((node) => this.#walker.blocksAround(node)))) {
      const offsets = block.passage.offsets(selection);
      const correction = offsets && withWords(block, offsets.start - block.start, offsets.end - block.start);
      if (correction) this.#options.onCorrection?.(correction);
    }
  }

  /** It pauses between blocks, so the new ones come first: no frame is painted with neither's cover. */
  *#replace(before: Block[], after: Block[], maybeNear: boolean): Generator<void, void> {
    const earlier = new Map(before.map((block) => [block.text, block.verdict]));
    for (const block of before) this.#backlog.delete(block);
    for (const [index, block] of after.entries()) {
      if (index > 0) yield;
      const known = this.#backlog.known(block.text);
      const shown = known ?? earlier.get(block.text);
      if (shown) this.#apply(block, shown);
      if (!known) this.#backlog.add(block, maybeNear ? nearnessOfBlock(block) : "far");
    }
    for (const block of before) {
      this.#veil.lift(block);
      this.#marks.erase(block);
      this.#foreign.delete(block);
    }
  }

  #apply(block: Block, verdict: Verdict): void {
    block.verdict = verdict;
    if (verdict.supported) this.#foreign.delete(block);
    else this.#foreign.add(block);
    this.#marks.paint(block);
    this.#veil.lift(block);
  }

  #report(): void {
    this.#stir();
    const summary = { marks: this.#marks.count, unsupported: this.#foreign.size > 0 };
    if (summary.marks === this.#summary.marks && summary.unsupported === this.#summary.unsupported) return;
    this.#summary = summary;
    this.#options.onChange?.(summary);
  }
}
