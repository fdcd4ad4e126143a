// Cuts a page into blocks: the runs of inline text that a reader takes in as one.
import { type Chunk, splitText, type Verdict } from "../detector.ts";
import { Passage } from "../dom/passage.ts";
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
const gapTags: Record<string, " " | "\n"> = { br: "\n", hr: "\n", img: " ", input: " " };
const hostTags = new Set(["div", "span", "section", "article", "aside", "main", "p"]);

export function rangeOf(block: Block, start = 0, end = block.text.length): Range {
  return block.passage.range(block.start + start, block.start + end);
}

/** Drafts are not page text, and scripts and media are not text at all. */
export function isUnread(element: Element): boolean {
  return unreadTags.has(element.localName) || isOurs(element) || (element as HTMLElement).isContentEditable;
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

      const gap = gapTags[node.localName];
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
    const { display } = getComputedStyle(element);
    if (display === "inline" || display === "contents" || display === "ruby") return "inline";
    if (display.startsWith("inline")) return "inline-box";
    // The items of an inline flex box, such as a mention, compute to blocks but sit in the line.
    const parent = element.parentElement;
    if (parent && !this.#containers.has(parent) && getComputedStyle(parent).display === "inline-flex")
      return "inline-box";
    this.#containers.add(element);
    return "container";
  }
}
