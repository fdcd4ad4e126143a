// The only nodes that Barb adds to a page: shadow hosts in the top layer, present only while they show.
import css from "./overlay.css";
import { adoptStyle } from "./styles.ts";
import { parentOf } from "./tree.ts";

const gap = 6;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const created = Object.assign(document.createElement(tag), properties);
  created.append(...children);
  return created;
}

/** Keeps an event that Barb has answered from the page and the browser. */
export function consume(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

const presses = new WeakMap<EventTarget, () => void>();
const pointerEvents = ["pointerdown", "mousedown", "pointerup", "mouseup", "touchend", "click"];

/** For use in an overlay. Only the user can press it: the page's synthetic clicks do nothing. */
export function button(label: string, onPress: () => void): HTMLButtonElement {
  const created = element("button", { type: "button" }, label);
  presses.set(created, onPress);
  return created;
}

export class Overlay {
  readonly host: HTMLElement;
  #showing: AbortController | undefined;

  constructor(tag: "barb-warning" | "barb-underline" | "barb-card", content: HTMLElement) {
    this.host = document.createElement(tag);
    this.host.popover = "manual";
    const root = this.host.attachShadow({ mode: "open" });
    adoptStyle(root, css);
    root.append(content);
  }

  get showing(): boolean {
    return this.host.isConnected;
  }

  show(subject: Element): void {
    // Everything outside a modal box is inert, and a click outside a popover closes it.
    let parent = subject.matches(":read-write") ? parentOf(subject) : subject;
    while (parent && !parent.matches(":modal, :popover-open")) parent = parentOf(parent);
    parent ??= document.documentElement;
    if (this.host.parentNode === parent) return;
    this.hide();
    parent.append(this.host);
    this.host.showPopover();
    this.#showing = new AbortController();
    const options = { capture: true, signal: this.#showing.signal };
    // The window hears first, unless a closed shadow tree hides the host from it.
    for (const target of [window, this.host])
      for (const type of pointerEvents) target.addEventListener(type, (event) => this.#claim(event), options);
  }

  hide(): void {
    this.#showing?.abort();
    this.host.remove();
  }

  /** A page would take a click on us for one outside its editor, and close that with the draft in it. */
  #claim(event: Event): void {
    const path = event.composedPath();
    if (!path.includes(this.host)) return;
    event.stopPropagation();
    // The caret and selection stay where they are.
    if (event.type === "mousedown") event.preventDefault();
    if (event.type === "click" && event.isTrusted) for (const target of path) presses.get(target)?.();
  }

  moveTo(x: number, y: number): void {
    this.host.style.setProperty("--barb-x", `${x}px`);
    this.host.style.setProperty("--barb-y", `${y}px`);
  }

  /** At the first of the anchor's corners where it fits the window and hides no obstacle. */
  placeBeside(anchor: DOMRect, obstacles: DOMRect[] = []): void {
    const { width, height } = this.host.getBoundingClientRect();
    const at = (x: number, y: number): DOMRect =>
      new DOMRect(Math.max(0, Math.min(x, innerWidth - width - gap)), y, width, height);
    const [below, above] = [anchor.bottom + gap, anchor.top - gap - height];
    const corners = [below, above]
      .filter((y) => y >= 0 && y + height <= innerHeight)
      .flatMap((y) => [at(anchor.left, y), at(anchor.right - width, y)]);
    const clear = corners.find((corner) => !obstacles.some((obstacle) => intersect(corner, obstacle)));
    const { x, y } = clear ?? corners[0] ?? at(anchor.left, innerHeight - height - gap);
    this.moveTo(x, y);
  }
}

function intersect(first: DOMRect, second: DOMRect): boolean {
  return (
    first.left < second.right &&
    second.left < first.right &&
    first.top < second.bottom &&
    second.top < first.bottom
  );
}

/** The page decides between light and dark, not the system: pale text means a dark ground. */
export function colorSchemeOf(subject: Element): "light" | "dark" {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  if (!context) return "light";
  // A canvas resolves every colour syntax.
  context.fillStyle = getComputedStyle(subject).color;
  context.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = context.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.6 * green + 0.1 * blue > 150 ? "dark" : "light";
}
