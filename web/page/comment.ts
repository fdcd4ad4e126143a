// Finds the comment around a block from the page's structure alone: no site is known by name.
import { hasWords } from "../detector.ts";
import { type Block, rangeOf } from "./blocks.ts";

const prose = "p, blockquote, pre, ul, ol, li, h1, h2, h3, h4, h5, h6";
const boxes = "div, article, section";
// Past either, the paragraphs are an article or a log of separate messages.
const maxParts = 12;
const maxLength = 6000;

/** A comment is a stretch of neighbouring paragraphs, or else the block's own run of text. */
export function commentAround(block: Block): Range {
  const { container } = block;
  const opened = container instanceof Element && [container, container.parentElement].find(opensWithBareText);
  const parts = opened ? [opened] : container instanceof Element ? paragraphsAround(container) : [];
  const [first, last] = [parts[0], parts.at(-1)];
  const length = parts.reduce((sum, part) => sum + part.textContent.length, 0);
  if (!first || !last || parts.length > maxParts || length > maxLength || !parts.some(isParagraph)) {
    const { passage } = block;
    return passage.text.length > maxLength ? rangeOf(block) : passage.range(0, passage.text.trimEnd().length);
  }
  const range = new Range();
  range.setStart(first, 0);
  range.setEnd(last, last.childNodes.length);
  return range;
}

/** Older forums put a comment's first paragraph straight into its box, and only the later ones in a <p>. */
function opensWithBareText(box: Element | null): boolean {
  if (!box || box.childElementCount > 4 * maxParts || box.matches("body, main") || isProse(box)) return false;
  const bare = [...box.childNodes].some((child) => child instanceof Text && hasWords(child.data));
  const paragraphs = box.querySelectorAll(":scope > p").length;
  return bare && paragraphs > 0 && paragraphs <= maxParts && !box.querySelector(boxes);
}

function paragraphsAround(container: Element): Element[] {
  let top = container;
  while (top.parentElement && !isMessage(top) && isProse(top.parentElement)) top = top.parentElement;
  if (!isProse(top)) return [];
  if (top.parentElement?.matches("body, main, [role=log], [role=feed]") || isMessage(top)) return [top];

  const parts = [top];
  for (let part = top.previousElementSibling; part && isProse(part) && parts.length <= maxParts; ) {
    parts.unshift(part);
    part = part.previousElementSibling;
  }
  for (let part = top.nextElementSibling; part && isProse(part) && parts.length <= maxParts; ) {
    parts.push(part);
    part = part.nextElementSibling;
  }
  return parts;
}

/** An item of a list that no paragraph introduces is a row of its own. */
function isMessage(element: Element): boolean {
  const list = element.localName === "li" && element.parentElement;
  if (!list) return false;
  const introduced = [list.previousElementSibling, list.nextElementSibling].some(
    (near) => near?.localName === "p",
  );
  return !introduced && list.parentElement?.localName !== "li";
}

function isParagraph(element: Element): boolean {
  return element.matches("p, blockquote") || element.querySelector("p") !== null;
}

/** A list of replies has boxes inside, which a list in a comment does not. */
function isProse(element: Element): boolean {
  return element.matches(prose) && !element.querySelector(boxes);
}
