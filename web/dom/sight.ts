// What the reader can really see of a node, through the boxes around it and over it.
import { parentOf } from "./tree.ts";

/** The part of a node's rectangle that the scrolling boxes around it leave in view. It may be empty. */
export function clipped(node: Node, { left, top, right, bottom }: DOMRect): DOMRect {
  let position = node instanceof Element ? getComputedStyle(node).position : "static";
  for (let box = parentOf(node); box && box !== document.body && position !== "fixed"; box = parentOf(box)) {
    const style = getComputedStyle(box);
    // An absolute box escapes the unpositioned ones around it.
    if (position === "absolute" && style.position === "static") continue;
    position = style.position;
    const clips = style.overflow !== "visible" && !["contents", "inline"].includes(style.display);
    if (!clips || box === document.documentElement) continue;
    const clip = box.getBoundingClientRect();
    [left, top] = [Math.max(left, clip.left), Math.max(top, clip.top)];
    [right, bottom] = [Math.min(right, clip.right), Math.min(bottom, clip.bottom)];
  }
  return new DOMRect(left, top, Math.max(0, right - left), Math.max(0, bottom - top));
}

export function holds({ left, top, right, bottom }: DOMRect, x: number, y: number): boolean {
  return x >= left && x < right && y >= top && y < bottom;
}

export function isTransparent({ backgroundColor, backgroundImage }: CSSStyleDeclaration): boolean {
  return backgroundImage === "none" && /^rgba\(.*, 0\)$/.test(backgroundColor);
}

/** Whether a point shows this node. Feeds stretch an invisible link over each post, which hides nothing. */
export function showsAt(node: Node, x: number, y: number): boolean {
  const root = node.getRootNode() as Document | ShadowRoot;
  const owner = node instanceof Element ? node : parentOf(node);
  for (const hit of root.elementsFromPoint(x, y)) {
    if (hit.contains(owner) || owner?.contains(hit)) return true;
    if (hit.matches("img, svg, video, canvas, iframe, button")) return false;
    if (!isTransparent(getComputedStyle(hit))) return false;
  }
  return true;
}

/** False inside a closed menu, a folded comment and the like. */
export function isRendered(node: Node, options: CheckVisibilityOptions = {}): boolean {
  let box = parentOf(node);
  while (box && getComputedStyle(box).display === "contents") box = parentOf(box);
  return box?.checkVisibility({ visibilityProperty: true, ...options }) === true;
}
