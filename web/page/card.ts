// The small card that names a mark's category and lets the reader reveal or dispute it.
import { button, colorSchemeOf, consume, element, Overlay } from "../dom/overlay.ts";
import type { Strings } from "../strings.ts";
import type { Mark, Marks } from "./marks.ts";
import { boxOf } from "./nearness.ts";

export interface CardActions {
  notToxic?: ((mark: Mark) => void) | undefined;
  allowWords?: ((words: string[]) => void) | undefined;
}

const hoverMs = 250;
const maxAllowedWords = 3;

export class MarkCard {
  readonly #marks: Marks;
  readonly #strings: Strings;
  readonly #actions: CardActions;
  readonly #panel = element("div", { className: "panel", role: "dialog", tabIndex: -1 });
  #overlay: Overlay | undefined;
  #mark: Mark | undefined;
  #focusedBefore: Element | null = null;
  #hover: ReturnType<typeof setTimeout> | undefined;

  constructor(marks: Marks, strings: Strings, actions: CardActions, signal: AbortSignal) {
    this.#marks = marks;
    this.#strings = strings;
    this.#actions = actions;
    this.#panel.ariaLabel = strings.markedText;
    const options = { signal, capture: true };
    addEventListener("pointermove", (event) => this.#onPointerMove(event), options);
    addEventListener("click", (event) => this.#onClick(event), options);
    addEventListener("keydown", (event) => this.#onKey(event), options);
    addEventListener("scroll", () => this.#place(), options);
    signal.addEventListener("abort", () => this.close());
  }

  /** Scrolls to a mark and gives its card the keyboard. */
  visit(mark: Mark): void {
    clearTimeout(this.#hover);
    mark.range.startContainer.parentElement?.scrollIntoView({ block: "center", behavior: "instant" });
    const { top } = mark.range.getBoundingClientRect();
    if (top < 0 || top > innerHeight) scrollBy({ top: top - innerHeight / 2, behavior: "instant" });
    this.#open(mark);
    if (document.activeElement !== this.#overlay?.host) this.#focusedBefore = document.activeElement;
    (this.#panel.querySelector("button") ?? this.#panel).focus();
  }

  close(): void {
    clearTimeout(this.#hover);
    if (!this.#mark) return;
    const hadFocus = document.activeElement === this.#overlay?.host;
    this.#mark = undefined;
    this.#overlay?.hide();
    if (hadFocus && this.#focusedBefore instanceof HTMLElement)
      this.#focusedBefore.focus({ preventScroll: true });
  }

  /** The Escape that closes the card must not also close the page's dialog. */
  #onKey(event: KeyboardEvent): void {
    if (event.key !== "Escape") return;
    if (this.#mark) consume(event);
    this.close();
  }

  #onPointerMove(event: PointerEvent): void {
    clearTimeout(this.#hover);
    if (!event.isTrusted || event.buttons || this.#isOnCard(event)) return;
    if (this.#marks.count === 0 && !this.#mark) return;
    this.#hover = setTimeout(() => {
      const mark = this.#marks.under(event.clientX, event.clientY);
      if (!mark) this.close();
      else if (mark !== this.#mark) this.#open(mark);
    }, hoverMs);
  }

  #onClick(event: MouseEvent): void {
    if (!event.isTrusted || this.#isOnCard(event)) return;
    this.close();
    // A click from the keyboard has no place.
    if (event.detail === 0 || !this.#marks.covering) return;
    const mark = this.#marks.under(event.clientX, event.clientY);
    if (!mark?.cover) return;
    // The first click on a covered link only uncovers it.
    consume(event);
    this.#marks.reveal(mark);
  }

  #isOnCard(event: Event): boolean {
    return this.#overlay !== undefined && event.composedPath().includes(this.#overlay.host);
  }

  #open(mark: Mark): void {
    const { notToxic, allowWords } = this.#actions;
    const buttons: HTMLButtonElement[] = [];
    const offer = (label: string, action: () => void): void => {
      const press = (): void => {
        this.close();
        action();
      };
      buttons.push(button(label, press));
    };
    if (mark.cover) offer(this.#strings.show, () => this.#marks.reveal(mark));
    if (notToxic) offer(this.#strings.notToxic, () => notToxic(mark));
    const words = wordsToAllow(mark.span.text);
    if (allowWords && words.length > 0)
      offer(this.#strings[words.length === 1 ? "allowWord" : "allowWords"], () => allowWords(words));

    const subject = boxOf(mark.block.container);
    this.#panel.replaceChildren(
      element("span", { className: "chip" }, this.#strings[mark.span.label]),
      ...buttons,
    );
    this.#panel.style.colorScheme = colorSchemeOf(subject);
    this.#mark = mark;
    this.#overlay ??= new Overlay("barb-card", this.#panel);
    this.#overlay.show(subject);
    this.#place();
  }

  #place(): void {
    const box = this.#mark?.range.getBoundingClientRect();
    if (!box) return;
    if (box.width === 0 || box.bottom < 0 || box.top > innerHeight) this.close();
    else this.#overlay?.placeBeside(box);
  }
}

/** None of a long span, which is a sentence, or of one with single letters, which is a word spelled out. */
function wordsToAllow(marked: string): string[] {
  const words = marked.split(/\s+/).map((word) => word.replace(/^["“(]+|["”).,;:!?…]+$/g, ""));
  const spelledOut = words.length > 1 && words.some((word) => word.length < 2);
  return spelledOut || words.length > maxAllowedWords ? [] : words.filter(Boolean);
}
