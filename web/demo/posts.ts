// A table's rows as posts, with their gold spans. Files count code points, and this page counts UTF-16 units.
import type { Result } from "../../wasm/types.ts";
import { findColumn, type Row, type Table } from "./table.ts";

export interface Stretch {
  start: number;
  end: number;
}

export interface Post extends Row {
  text: string;
  gold?: Stretch[] | undefined;
  goldLabel?: string | undefined;
  result?: Result | undefined;
}

type GoldItem = number | [number, number] | Stretch;

const maxTextBytes = 1 << 20;

export function cellText(cell: unknown): string {
  return typeof cell === "string" ? cell : cell == null ? "" : JSON.stringify(cell);
}

export function toPosts({ columns, rows }: Table, textColumn: string): Post[] {
  const spansColumn = findColumn(columns, ["spans", "toxicspans", "indexspans"]);
  const labelColumn = findColumn(columns, ["label", "toxic", "istoxic", "labelgold", "toxicity"]);
  const encoder = new TextEncoder();
  let listsOffsets = false;
  return rows.map((row) => {
    const cell = (column: string | undefined): string =>
      column === undefined ? "" : cellText(row.cells[column]);
    const post: Post = { ...row, text: cell(textColumn), goldLabel: cell(labelColumn) };
    if (row.cells[textColumn] == null) post.error ??= "the row has no text";
    if (encoder.encode(post.text).length > maxTextBytes) post.error ??= "the text is over the limit of 1 MiB";
    if (post.error || !cell(spansColumn).trim()) return post;
    try {
      const items = JSON.parse(cell(spansColumn)) as GoldItem[];
      // The rule of LabelCells::read_spans: [11, 16] is a range, unless an earlier row lists three offsets.
      const numbers = items.every((item) => typeof item === "number") ? items : [];
      listsOffsets ||= numbers.length > 2;
      const [start = 0, end = 0] = numbers;
      post.gold = readGold(!listsOffsets && end > start + 1 ? [{ start, end }] : items, post.text);
    } catch {
      post.error = "the spans must be offsets inside the text, as [11, 12, 13] or [[11, 14]]";
    }
    return post;
  });
}

/** Takes a list of offsets, as SemEval has, or of ranges. */
function readGold(items: GoldItem[], text: string): Stretch[] {
  const characters = [...text];
  const toxic = characters.map(() => false);
  for (const item of items) {
    const [start, end] =
      typeof item === "number" ? [item, item + 1] : Array.isArray(item) ? item : [item.start, item.end];
    if (!(start >= 0 && start < end && end <= characters.length)) throw new RangeError();
    toxic.fill(true, start, end);
  }
  const gold: Stretch[] = [];
  let end = 0;
  for (const [index, { length }] of characters.entries()) {
    end += length;
    if (toxic[index]) gold.push({ start: toxic[index - 1] ? (gold.pop()?.start ?? 0) : end - length, end });
  }
  return gold;
}

/** The stretches are sorted and disjoint. */
export function inCodePoints<Each extends Stretch>(stretches: Each[], text: string): Each[] {
  let [unit, point] = [0, 0];
  const advance = (to: number): number => {
    point += [...text.slice(unit, to)].length;
    unit = to;
    return point;
  };
  return stretches.map((each) => ({ ...each, start: advance(each.start), end: advance(each.end) }));
}

/** SemEval's score of one post, from 0 to 1: the F1 between its marked and its gold characters. */
export function spanF1({ text, gold, result }: Post): number | undefined {
  if (!gold || !result) return undefined;
  const offsets = (stretches: Stretch[]): number[] =>
    inCodePoints(stretches, text).flatMap(({ start, end }) =>
      Array.from({ length: end - start }, (_, at) => start + at),
    );
  const [marked, wanted] = [offsets(result.spans), new Set(offsets(gold))];
  const total = marked.length + wanted.size;
  return total === 0 ? 1 : (2 * marked.filter((offset) => wanted.has(offset)).length) / total;
}
