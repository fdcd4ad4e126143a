import { parentOf } from "../dom/tree.ts";

/** The part of a field that the scrolling boxes around it leave in view. It may be empty. */
export function visibleRect(field: HTMLElement): DOMRect {
  let { left, top, right, bottom } = field.getBoundingClientRect();
  let { position } = getComputedStyle(field);
  for (let box = parentOf(field); box && box !== document.body && position !== "fixed"; box = parentOf(box)) {
    const style = getComputedStyle(box);
    // An absolute box escapes the unpositioned ones around it.
    if (position === "absolute" && style.position === "static") continue;
    position = style.position;
    if (style.overflow === "visible" || style.display === "contents" || box === document.documentElement)
      continue;
    const clip = box.getBoundingClientRect();
    [left, top] = [Math.max(left, clip.left), Math.max(top, clip.top)];
    [right, bottom] = [Math.min(right, clip.right), Math.min(bottom, clip.bottom)];
  }
  return new DOMRect(left, top, Math.max(0, right - left), Math.max(0, bottom - top));
}

const maxControls = 60;

/** Where the Send button and its like are: the controls of the widest small box around the field. */
export function controlsNear(field: HTMLElement): DOMRect[] {
  let controls: Element[] = [];
  for (let box = parentOf(field), depth = 0; box && depth < 8; box = parentOf(box), depth++) {
    const found = box.querySelectorAll("button, input, select, a[href], [role=button]");
    if (found.length > maxControls) break;
    if (found.length > controls.length) controls = [...found];
  }
  return controls.map((control) => control.getBoundingClientRect());
}
