import type { Span } from "../detector.ts";
import { button, colorSchemeOf, consume, element, Overlay } from "../dom/overlay.ts";
import type { Strings } from "../strings.ts";
import { controlsNear, visibleRect } from "./geometry.ts";

const maxNamedWords = 4;

/** The <barb-warning> of one field. */
export class Warning {
  readonly #field: HTMLElement;
  readonly #strings: Strings;
  readonly #overlay: Overlay;
  // Screen readers speak an alert when it is inserted; "polite" keeps it from cutting off the typing echo.
  readonly #message = element("span", { className: "message", role: "alert", ariaLive: "polite" });
  readonly #confirm: HTMLButtonElement;
  readonly #panel: HTMLElement;
  readonly #dismissed = new Set<string>();
  #words: string[] = [];
  #onConfirm: (() => void) | undefined;

  constructor(field: HTMLElement, strings: Strings) {
    this.#field = field;
    this.#strings = strings;
    this.#confirm = button(strings.postAnyway, () => {
      // Gone at once, so that it cannot post twice.
      this.dismiss();
      this.#onConfirm?.();
    });
    Object.assign(this.#confirm, { className: "primary", hidden: true });
    const dismiss = button("×", () => this.dismiss());
    Object.assign(dismiss, { ariaLabel: strings.dismiss, title: strings.dismiss });
    this.#panel = element("div", { className: "panel" }, this.#message, this.#confirm, dismiss);
    this.#overlay = new Overlay("barb-warning", this.#panel);
  }

  update(spans: Span[]): void {
    const words = [...new Map(spans.map(({ text }) => [text.toLowerCase(), text])).values()];
    if (words.length === 0) this.#dismissed.clear();
    if (words.join("\n") !== this.#words.join("\n")) {
      const chips = words
        .slice(0, maxNamedWords)
        .flatMap((word) => [" ", element("span", { className: "chip" }, word)]);
      const more = words.length > maxNamedWords ? ` +${words.length - maxNamedWords}` : "";
      this.#message.replaceChildren(`${this.#strings.warning}:`, ...chips, more);
      this.#panel.style.colorScheme = colorSchemeOf(this.#field);
      this.#words = words;
    }

    const view = visibleRect(this.#field);
    const inView = view.width > 0 && view.height > 0 && view.bottom > 0 && view.top < innerHeight;
    if (words.every((word) => this.#dismissed.has(word.toLowerCase()))) this.#hide();
    else if (!inView) this.#overlay.hide();
    else {
      this.#overlay.show(this.#field);
      this.#overlay.placeBeside(view, controlsNear(this.#field));
    }
  }

  /** Offers "Post anyway" from the next update on, even if the warning was dismissed. */
  ask(onConfirm: () => void): void {
    this.#dismissed.clear();
    this.#onConfirm = onConfirm;
    this.#confirm.hidden = false;
  }

  /** Returns whether it shows. One that does not is withdrawn. */
  focusQuestion(): boolean {
    this.#confirm.hidden = !this.#overlay.showing;
    this.#confirm.focus();
    return this.#overlay.showing;
  }

  /** The Escape that dismisses the warning must not also close the dialog that holds the draft. */
  onKey(event: KeyboardEvent): void {
    if (event.key !== "Escape" || event.isComposing || !this.#overlay.showing) return;
    const { activeElement } = this.#field.getRootNode() as Document | ShadowRoot;
    if (!this.#field.contains(activeElement) && !this.#panel.matches(":focus-within")) return;
    consume(event);
    this.dismiss();
  }

  /** Stays away until a word appears that it has not named. */
  dismiss(): void {
    for (const word of this.#words) this.#dismissed.add(word.toLowerCase());
    if (this.#panel.matches(":focus-within")) this.#field.focus();
    this.#hide();
  }

  #hide(): void {
    this.#confirm.hidden = true;
    this.#overlay.hide();
  }
}
