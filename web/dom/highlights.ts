import css from "./highlights.css";
import { adoptStyle } from "./styles.ts";

type LayerName = "barb-mark" | "barb-draft" | "barb-cover" | "barb-pending";

/** Restyles the whole root, so it is cheapest before the root has content. */
export function styleHighlights(root: Node): void {
  if (root instanceof Document || root instanceof ShadowRoot) adoptStyle(root, css);
}

/** Our ranges in one entry of CSS.highlights, which the page and other copies of Barb can reach too. */
export class HighlightLayer {
  readonly #name: LayerName;
  readonly #ranges = new Set<AbstractRange>();
  #highlight: Highlight | undefined;

  constructor(name: LayerName) {
    this.#name = name;
  }

  add(range: AbstractRange): void {
    styleHighlights(range.startContainer.getRootNode());
    this.#register().add(range);
    this.#ranges.add(range);
  }

  delete(range: AbstractRange): void {
    if (!this.#ranges.delete(range) || !this.#highlight) return;
    this.#highlight.delete(range);
    if (CSS.highlights.get(this.#name)?.size === 0) CSS.highlights.delete(this.#name);
  }

  clear(): void {
    for (const range of this.#ranges) this.delete(range);
  }

  /** Puts back whatever the page has cleared. */
  restore(): void {
    if (this.#ranges.size === 0) return;
    this.#highlight = undefined;
    const highlight = this.#register();
    styleHighlights(document);
    if (highlight.size < this.#ranges.size) for (const range of this.#ranges) highlight.add(range);
  }

  #register(): Highlight {
    const registered = CSS.highlights.get(this.#name);
    const highlight = registered ?? new Highlight();
    if (!registered) CSS.highlights.set(this.#name, highlight);
    if (highlight !== this.#highlight) for (const range of this.#ranges) highlight.add(range);
    this.#highlight = highlight;
    return highlight;
  }
}
