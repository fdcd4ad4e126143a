import { clipped } from "../dom/sight.ts";
import { parentOf } from "../dom/tree.ts";

export function visibleRect(field: HTMLElement): DOMRect {
  return clipped(field, field.getBoundingClientRect());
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
