import { parentOf } from "./tree.ts";

/** Text gathered from several nodes, with the map that turns its offsets back into ranges. */
export class Passage {
  text = "";
  readonly #nodes: Text[] = [];
  readonly #starts: number[] = [];

  append(node: Text): void {
    this.#nodes.push(node);
    this.#starts.push(this.text.length);
    // A line end in the source is usually only a space on the screen.
    const parent = /\S/.test(node.data) && node.data.includes("\n") && parentOf(node);
    const keepsLines = parent && getComputedStyle(parent).whiteSpaceCollapse.match(/preserve|break/);
    this.text += node.data.replace(keepsLines ? /[\t\r]/g : /[\t\n\r]/g, " ");
  }

  /** Adds a character that no node holds, such as the line end of a <br>. */
  separate(separator: " " | "\n"): void {
    if (this.text) this.text += separator;
  }

  range(start: number, end: number): Range {
    const range = new Range();
    range.setStart(...this.#locate(start, start));
    range.setEnd(...this.#locate(end, end - 1));
    return range;
  }

  /** The offsets of the part of a range that lies in this passage. */
  offsets(range: Range): { start: number; end: number } | undefined {
    const inside = this.#nodes.flatMap((node, index) => {
      const base = this.#starts[index] ?? 0;
      const start = base + (node === range.startContainer ? range.startOffset : 0);
      const end = base + (node === range.endContainer ? range.endOffset : node.length);
      return start < end && range.intersectsNode(node) ? [start, end] : [];
    });
    const [start, end] = [inside[0], inside.at(-1)];
    return start === undefined || end === undefined ? undefined : { start, end };
  }

  #locate(offset: number, character: number): [Text, number] {
    let [low, high] = [0, this.#starts.length];
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if ((this.#starts[middle] ?? 0) <= character) low = middle;
      else high = middle;
    }
    const node = this.#nodes[low];
    if (!node) throw new RangeError("An empty passage has no ranges");
    // The page may have shortened the node since it was read.
    return [node, Math.min(offset - (this.#starts[low] ?? 0), node.length)];
  }
}
