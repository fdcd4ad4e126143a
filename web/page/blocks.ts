// Cuts a page into blocks: the runs of inline text that a reader takes in as one.
import { type Chunk, splitText, type Verdict } from "../detector.ts";
import { Passage } from "../dom/passage.ts";
import { isTransparent } from "../dom/sight.ts";
import { isOurs, type ShadowRootOf } from "../dom/tree.ts";

/** Holds runs of text, and other containers. */
export type Container = Element | ShadowRoot;

/** When its nodes change, a new block takes its place. */
export interface Block extends Chunk {
  container: Container;
  passage: Passage;
  verdict?: Verdict | undefined;
}

export interface Contents {
  blocks: Block[];
  containers: Container[];
  /** Elements that may yet get a shadow root, which no observer would report. */
  possibleHosts: Element[];
}

type Role = "unread" | "inline" | "inline-box" | "container";

const unreadTags = new Set(
  "head script style noscript template textarea select svg math iframe object video audio canvas rt".split(
    " ",
  ),
);
const gapTags = new Map(Object.entries({ br: "\n", hr: "\n", img: " ", input: " " } as const));
const inlineTags = /^(a|abbr|b|code|del|em|i|ins|mark|s|small|span|strong|sub|sup|u|wbr)$/;
// In pixels: the narrowest gap that reads as a space.
const wordGap = 2;
const hostTags = new Set(["div", "span", "section", "article", "aside", "main", "p"]);

export function rangeOf(block: Block, start = 0, end = block.text.length): Range {
  return block.passage.range(block.start + start, block.start + end);
}

/** Drafts are not page text, and scripts and media are not text at all. */
export function isUnread(element: Element): boolean {
  return unreadTags.has(element.localName) || isOurs(element) || isEditable(element);
}

export function isEditable(node: Node): boolean {
  return node instanceof HTMLElement && node.isContentEditable;
}

/** Whether a container has left the page or become a draft. */
export function isGone(container: Container): boolean {
  return !container.isConnected || isEditable(container);
}

export class BlockReader {
  readonly #shadowRootOf: ShadowRootOf;
  // A container stays one when its style changes, so that no text is ever in two blocks.
  readonly #containers = new WeakSet<Element>();

  constructor(shadowRootOf: ShadowRootOf) {
    this.#shadowRootOf = shadowRootOf;
  }

  /** The nearest container at or above a node, or nothing when the node is not to be read. */
  containerOf(node: Node): Container | undefined {
    let nearest: Container | undefined;
    for (let above: Node | null = node; above; above = above.parentNode) {
      if (above instanceof ShadowRoot) return nearest ?? above;
      if (!(above instanceof Element)) continue;
      if (isUnread(above)) return undefined;
      if (!nearest && this.#roleOf(above) === "container") nearest = above;
    }
    return nearest ?? document.documentElement ?? undefined;
  }

  /** Reads a node's own runs, not those of the containers inside it. It pauses after each element. */
  *read(container: Container): Generator<void, Contents> {
    const contents: Contents = { blocks: [], containers: [], possibleHosts: [] };
    let passage = new Passage();
    const endRun = (): void => {
      for (const chunk of splitText(passage.text)) contents.blocks.push({ ...chunk, container, passage });
      passage = new Passage();
    };
    const notePossibleHost = (element: Element): void => {
      const custom = element.localName.includes("-");
      if (custom ? !element.matches(":defined") : hostTags.has(element.localName) && !element.firstChild) {
        contents.possibleHosts.push(element);
      }
    };

    const shadowRoot = container instanceof Element && this.#shadowRootOf(container);
    if (shadowRoot) contents.containers.push(shadowRoot);
    else if (container instanceof Element) notePossibleHost(container);

    // A stack, because pages may nest deeper than calls can. A string on it separates words.
    const stack: (Node | " ")[] = [];
    const enter = (parent: Node): void => {
      for (let child = parent.lastChild; child; child = child.previousSibling) stack.push(child);
    };
    enter(container);
    for (let node = stack.pop(); node; node = stack.pop()) {
      if (node === " ") passage.separate(node);
      if (node instanceof Text && (passage.text || /\S/.test(node.data))) passage.append(node);
      if (!(node instanceof Element)) continue;

      const gap = gapTags.get(node.localName);
      const role = gap ? "unread" : this.#roleOf(node);
      if (role === "container") {
        contents.containers.push(node);
        // A box with no text, such as an emote, does not end the sentence around it.
        if (passage.text && /\S/.test(node.textContent)) endRun();
      }
      if (role !== "inline") passage.separate(gap ?? " ");
      if (role === "inline-box") stack.push(" ");
      if (role === "inline" || role === "inline-box") {
        notePossibleHost(node);
        enter(node);
      }
      yield;
    }
    if (passage.text) endRun();
    return contents;
  }

  #roleOf(element: Element): Role {
    if (isUnread(element)) return "unread";
    if (this.#containers.has(element) || this.#shadowRootOf(element)) return "container";
    const style = getComputedStyle(element);
    // The children of a component have no style until it has rendered a slot for them.
    const display = style.display || (inlineTags.test(element.localName) ? "inline" : "block");
    if (display === "inline") return standsApart(element, style) ? "inline-box" : "inline";
    if (display === "contents" || display === "ruby") return "inline";
    if (display.startsWith("inline")) return "inline-box";
    // The items of an inline flex box, such as a mention, compute to blocks but sit in the line.
    const parent = element.parentElement;
    if (parent && !this.#containers.has(parent) && getComputedStyle(parent).display === "inline-flex")
      return "inline-box";
    this.#containers.add(element);
    return "container";
  }
}

/** Chats part a name from its message by style alone. Padding with a ground may be a search hit in a word. */
function standsApart(element: Element, style: CSSStyleDeclaration): boolean {
  const wide = (...lengths: string[]): boolean =>
    lengths.some((length) => Number.parseFloat(length) >= wordGap);
  if (wide(style.marginLeft, style.marginRight)) return true;
  if (wide(style.paddingLeft, style.paddingRight) && isTransparent(style)) return true;
  const next = element.nextSibling;
  const touches = next !== null && !(next instanceof Text && /^\P{L}/u.test(next.data));
  return touches && /^"[^"]/.test(getComputedStyle(element, "::after").content);
}
