// Steps through a file's posts, showing the model's marks above the gold ones.
import { element } from "../dom/overlay.ts";
import { find } from "../dom/tree.ts";
import { type Post, type Stretch, spanF1 } from "./posts.ts";
import css from "./viewer.css";

const filters: Record<string, (post: Post) => boolean> = {
  all: () => true,
  marked: (post) => post.result?.toxic === true,
  differing: (post) => (spanF1(post) ?? 1) < 1,
  bad: (post) => post.error !== undefined,
};

function line(name: string, note: string, text: string, stretches: Stretch[] = []): HTMLElement {
  const passage = element("p", { dir: "auto" });
  let done = 0;
  for (const { start, end } of stretches) {
    passage.append(text.slice(done, start), element("mark", {}, text.slice(start, end)));
    done = end;
  }
  passage.append(text.slice(done));
  const title = element("div", { className: "title" }, element("b", {}, name), element("span", {}, note));
  return element("div", { className: name.toLowerCase() }, title, passage);
}

function describe(post: Post): HTMLElement[] {
  const { text, result, error, gold, goldLabel } = post;
  if (!result) return [line("Skipped", "", error ?? "Not scanned yet")];
  const score = result.supported ? `Toxicity ${Math.round(100 * result.toxicity)}%` : "Language not covered";
  const lines = [line("Barb", score, text, result.spans)];
  if (gold) lines.push(line("Gold", `Span F1 ${Math.round(100 * (spanF1(post) ?? 0))}`, text, gold));
  if (goldLabel) lines.push(line("Label", "", goldLabel));
  return lines;
}

export class Viewer {
  // The page's own scan stays out of a shadow root, and would add its marks to these.
  readonly #root = find("#post").attachShadow({ mode: "open" });
  readonly #filter = find<HTMLSelectElement>("#filter");
  #posts: Post[] = [];
  #shown: Post[] = [];
  #index = 0;

  constructor() {
    find("#previous").addEventListener("click", () => this.#go(this.#index - 1));
    find("#next").addEventListener("click", () => this.#go(this.#index + 1));
    this.#filter.addEventListener("change", () => this.show(this.#posts));
  }

  /** Starts again from the first post. */
  show(posts: Post[]): void {
    this.#posts = posts;
    this.#index = 0;
    this.refresh();
  }

  /** Takes in the results that have come since. */
  refresh(): void {
    this.#shown = this.#posts.filter((post) => filters[this.#filter.value]?.(post));
    this.#go(this.#index);
  }

  #go(index: number): void {
    const count = this.#shown.length;
    this.#index = count && (index + count) % count;
    const post = this.#shown[this.#index];
    const row = post && count < this.#posts.length ? ` (post ${this.#posts.indexOf(post) + 1})` : "";
    find("#position").textContent = post ? `${this.#index + 1} of ${count}${row}` : "None";
    this.#root.replaceChildren(element("style", {}, css), ...(post ? describe(post) : []));
  }
}
