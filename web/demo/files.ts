// Scans a file that the user chooses or drops.
import { find } from "../dom/tree.ts";
import { messageOf, type Outcome } from "../engine/engine.ts";
import { download, toCsv, toJsonLines } from "./download.ts";
import { type Post, spanF1, toPosts } from "./posts.ts";
import { findColumn, readTable, type Table, textNames } from "./table.ts";
import { Viewer } from "./viewer.ts";

// Small enough that a draft never waits long behind a batch.
const batchPosts = 32;
const batchUnits = 6000;
const refreshMs = 500;

function* batchesOf(posts: Post[]): Generator<Post[]> {
  let batch: Post[] = [];
  let units = 0;
  for (const post of posts) {
    batch.push(post);
    units += post.text.length;
    if (batch.length < batchPosts && units < batchUnits) continue;
    yield batch;
    [batch, units] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

function summarise(posts: Post[]): string {
  const count = (test: (post: Post) => unknown): number => posts.filter(test).length;
  const foreign = count(({ result }) => result?.supported === false);
  const bad = count(({ error }) => error);
  const scores = posts.flatMap((post) => spanF1(post) ?? []);
  const f1 = (100 * scores.reduce((sum, score) => sum + score, 0)) / scores.length;
  return [
    `${count(({ result }) => result?.toxic)} of ${posts.length} marked`,
    foreign > 0 && `${foreign} in a language not covered`,
    bad > 0 && `${bad} skipped`,
    scores.length > 0 && `span F1 ${f1.toFixed(1)}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

export class FileScan {
  readonly #detect: (texts: string[]) => Promise<Outcome[]>;
  readonly #viewer = new Viewer();
  readonly #column = find<HTMLSelectElement>("#column");
  readonly #downloads = find<HTMLFieldSetElement>("#downloads");
  #file: File | undefined;
  #table: Table | undefined;
  #posts: Post[] = [];

  constructor(detect: (texts: string[]) => Promise<Outcome[]>) {
    this.#detect = detect;
    const chooser = find<HTMLInputElement>("#file");
    chooser.addEventListener("change", () => {
      void this.#open(chooser.files?.[0]);
      chooser.value = ""; // or else the same file, once mended, could not be chosen again
    });
    find("#choose").addEventListener("click", () => chooser.click());
    for (const type of ["dragover", "drop"] as const) {
      addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        if (type === "drop") void this.#open(event.dataTransfer.files[0]);
      });
    }
    this.#column.addEventListener("change", () => this.rescore());
    const save = (extension: string, contents: string): void =>
      download(`${this.#file?.name.replace(/\.\w+$/, "")}-marked.${extension}`, contents);
    find("#csv").addEventListener("click", () => save("csv", toCsv(this.#posts, this.#table?.columns ?? [])));
    find("#jsonl").addEventListener("click", () =>
      save("jsonl", toJsonLines(this.#posts, this.#column.value)),
    );
  }

  /** Scans the open file afresh, which ends any scan before it. */
  async rescore(): Promise<void> {
    if (!this.#table) return;
    if (this.#column.selectedIndex < 0) return this.#say("choose the column that holds the text");
    const posts = toPosts(this.#table, this.#column.value);
    this.#start(posts);
    const readable = posts.filter(({ error }) => !error);
    let [done, refreshed] = [0, 0];
    try {
      for (const batch of batchesOf(readable)) {
        this.#say(`scanning, ${done} of ${readable.length}`);
        const results = await this.#detect(batch.map(({ text }) => text));
        if (posts !== this.#posts) return;
        for (const [index, post] of batch.entries()) {
          post.error = results[index]?.skipped;
          if (!post.error) post.result = results[index];
        }
        done += batch.length;
        if (performance.now() - refreshed < refreshMs) continue;
        this.#viewer.refresh();
        refreshed = performance.now();
      }
      this.#viewer.refresh();
      this.#say(summarise(posts));
      this.#downloads.disabled = false;
    } catch (error) {
      if (posts === this.#posts) this.#say(messageOf(error), "error");
    }
  }

  async #open(file: File | undefined): Promise<void> {
    if (!file) return;
    [this.#file, this.#table] = [file, undefined];
    this.#start([]);
    find("#browse").hidden = true;
    this.#say("reading");
    find("#files").scrollIntoView({ block: "nearest" });
    try {
      const table = await readTable(file);
      if (file !== this.#file) return;
      this.#table = table;
      this.#column.replaceChildren();
      for (const name of table.columns) this.#column.add(new Option(name, name));
      const found = findColumn(table.columns, textNames);
      this.#column.selectedIndex = found === undefined ? -1 : table.columns.indexOf(found);
      find("#browse").hidden = false;
      await this.rescore();
    } catch (error) {
      if (file === this.#file) this.#say(messageOf(error), "error");
    }
  }

  #start(posts: Post[]): void {
    this.#posts = posts;
    this.#downloads.disabled = true;
    this.#viewer.show(posts);
  }

  #say(message: string, className = ""): void {
    Object.assign(find("#progress"), { className, textContent: `${this.#file?.name}: ${message}` });
  }
}
