import { type Block, rangeOf } from "./blocks.ts";

/** On the screen, within a screen of it, or further. */
export type Nearness = "visible" | "near" | "far";

export function nearnessOf({ top, bottom, left, right, width, height }: DOMRectReadOnly): Nearness {
  if (width === 0 && height === 0) return "far";
  const distance = Math.max(top - innerHeight, -bottom, left - innerWidth, -right);
  if (distance <= 0) return "visible";
  return distance <= innerHeight ? "near" : "far";
}

export function nearnessOfBlock(block: Block): Nearness {
  return nearnessOf(rangeOf(block).getBoundingClientRect());
}

/** Of blocks that run down the page, such as those of a long text file, the ones that are not far. */
export function nearAmong(blocks: Block[]): [Block, Nearness][] {
  let [low, high] = [0, blocks.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (rangeOf(blocks[middle] as Block).getBoundingClientRect().bottom < -innerHeight) low = middle + 1;
    else high = middle;
  }
  const near: [Block, Nearness][] = [];
  for (const block of blocks.slice(low)) {
    const nearness = nearnessOfBlock(block);
    if (nearness === "far") break;
    near.push([block, nearness]);
  }
  return near;
}

export function boxOf(container: Element | ShadowRoot): Element {
  return container instanceof ShadowRoot ? container.host : container;
}

/** A container's box does not always hold its floating, positioned or overflowing contents. */
export function nearnessOfContents(container: Element | ShadowRoot): Nearness {
  const box = boxOf(container);
  if (box === document.documentElement || box === document.body) return "visible";
  const rect = box.getBoundingClientRect();
  if (rect.height > 0) return nearnessOf(rect);
  return getComputedStyle(box).display === "none" ? "far" : "visible";
}
