// Underlines words in a field without touching it.
import type { Span } from "../detector.ts";
import { HighlightLayer } from "../dom/highlights.ts";
import { element, Overlay } from "../dom/overlay.ts";
import { isPlainField, type PlainField, readEditor } from "./fields.ts";
import { visibleRect } from "./geometry.ts";

export interface Underline {
  /** The field's text, in which spans count. */
  read(): string;
  /** Draws on the text that was last read. */
  paint(spans: Span[]): void;
}

export function underlineFor(field: HTMLElement): Underline {
  return isPlainField(field) ? twinUnderline(field) : editorUnderline(field);
}

function editorUnderline(editor: HTMLElement): Underline {
  const layer = new HighlightLayer("barb-draft");
  let passage = readEditor(editor);
  return {
    read() {
      passage = readEditor(editor);
      return passage.text;
    },
    paint(spans) {
      layer.clear();
      for (const { start, end } of spans) layer.add(passage.range(start, end));
    },
  };
}

const layoutProperties =
  `direction font-family font-feature-settings font-kerning font-optical-sizing font-size
  font-stretch font-style font-variant font-variation-settings font-weight hyphens letter-spacing line-height
  overflow-wrap padding-bottom padding-left padding-right padding-top tab-size text-align text-indent
  text-rendering text-transform unicode-bidi white-space word-break word-spacing`.split(/\s+/);

/** A textarea admits no Range, so a transparent twin lies over it, wraps alike and carries the lines. */
function twinUnderline(field: PlainField): Underline {
  const lines = element("div");
  const twin = element("div", { className: "twin", ariaHidden: "true" }, lines);
  const overlay = new Overlay("barb-underline", twin);
  let text = "";

  const align = (): void => {
    const style = getComputedStyle(field);
    for (const name of layoutProperties) twin.style.setProperty(name, style.getPropertyValue(name));
    const box = field.getBoundingClientRect();
    // offsetWidth is rounded, so a ratio this close to 1 is no transform.
    const scale = Math.abs(box.width - field.offsetWidth) < 1 ? 1 : box.width / field.offsetWidth;
    const width = box.width / scale - (field.offsetWidth - field.clientWidth);
    const [x, y] = [box.left + field.clientLeft * scale, box.top + field.clientTop * scale];
    const view = visibleRect(field);
    const [left, top] = [(view.left - x) / scale, (view.top - y) / scale];
    Object.assign(twin.style, {
      width: `${width}px`,
      height: `${field.clientHeight}px`,
      transform: `scale(${scale})`,
      clipPath: `xywh(${left}px ${top}px ${view.width / scale}px ${view.height / scale}px)`,
    });
    if (field instanceof HTMLInputElement) {
      const height =
        field.clientHeight - Number.parseFloat(style.paddingTop) - Number.parseFloat(style.paddingBottom);
      Object.assign(twin.style, { whiteSpace: "pre", lineHeight: `${height}px` });
    }
    lines.style.translate = `${-field.scrollLeft}px ${-field.scrollTop}px`;
    overlay.moveTo(x, y);
  };

  return {
    read() {
      text = field.value;
      return text;
    },
    paint(spans) {
      if (spans.length === 0) return overlay.hide();
      const pieces = spans.flatMap(({ start, end }, index) => [
        text.slice(spans[index - 1]?.end ?? 0, start),
        element("mark", {}, text.slice(start, end)),
      ]);
      lines.replaceChildren(...pieces, text.slice(spans.at(-1)?.end));
      align();
      overlay.show(field);
    },
  };
}
