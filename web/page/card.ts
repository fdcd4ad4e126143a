// The small card that names a mark's category and lets the reader reveal or dispute it.
import { button, colorSchemeOf, element, Overlay } from "../dom/overlay.ts";
import type { Strings } from "../strings.ts";
import type { Mark, Marks } from "./marks.ts";
import { boxOf } from "./nearness.ts";

export interface CardActions {
  notToxic?: ((mark: Mark) => void) | undefined;
  allowWord?: ((word: string) => void) | undefined;
}

const hoverMs = 250;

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
    addEventListener("keydown", (event) => event.key === "Escape" && this.close(), options);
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

  #onPointerMove(event: PointerEvent): void {
    clearTimeout(this.#hover);
    if (!event.isTrusted || event.buttons || event.target === this.#overlay?.host) return;
    if (this.#marks.count === 0 && !this.#mark) return;
    // The event forgets a target in a shadow tree once it has been dispatched.
    const point = { target: event.target, clientX: event.clientX, clientY: event.clientY };
    this.#hover = setTimeout(() => {
      const mark = this.#marks.under(point);
      if (!mark) this.close();
      else if (mark !== this.#mark) this.#open(mark);
    }, hoverMs);
  }

  #onClick(event: MouseEvent): void {
    if (!event.isTrusted || event.target === this.#overlay?.host) return;
    this.close();
    const mark = this.#marks.under(event);
    if (!mark?.cover) return;
    // The first click on a covered link only uncovers it.
    event.preventDefault();
    event.stopPropagation();
    this.#marks.reveal(mark);
  }

  #open(mark: Mark): void {
    const { notToxic, allowWord } = this.#actions;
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
    if (allowWord && !/\s/.test(mark.span.text))
      offer(this.#strings.allowWord, () => allowWord(mark.span.text));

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
