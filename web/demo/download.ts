// A scanned file's results, laid out as `barb scan` writes them.
import type { Category, Result } from "../../wasm/types.ts";
import { element } from "../dom/overlay.ts";
import { cellText, inCodePoints, type Post } from "./posts.ts";

const categories: Category[] = ["insult", "profanity", "identity_attack", "threat", "severe", "sexual"];
const resultColumns = ["toxic", "toxicity", "supported", ...categories, "toxic_words", "spans", "error"];

/** A cell that a spreadsheet would run as a formula gets a leading apostrophe. */
function csvCell(value: unknown): string {
  const text = cellText(value);
  const safe = /^(\s*[=+\-@＝＋－＠]|[\t\r])/.test(text) && !/^-[\d.]+$/.test(text) ? `'${text}` : text;
  return /[,;"\r\n\t]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function resultCells({ toxic, toxicity, supported, labels, spans }: Result, text: string): unknown[] {
  return [
    toxic,
    toxicity,
    supported,
    ...categories.map((name) => labels[name]),
    spans.map((span) => span.text).join(" | "),
    inCodePoints(spans, text).map(({ start, end }) => [start, end]),
  ];
}

export function toCsv(posts: Post[], columns: string[]): string {
  const header = [
    ...columns.map((name) => (resultColumns.includes(name) ? `row_${name}` : name)),
    ...resultColumns,
  ];
  const rows = posts.map(({ cells, text, result, error }) => [
    ...columns.map((name) => cells[name]),
    ...(result ? resultCells(result, text) : resultColumns.slice(1).fill("")),
    error,
  ]);
  // The byte-order mark makes Excel keep accents.
  return `\uFEFF${[header, ...rows].map((cells) => `${cells.map(csvCell).join()}\r\n`).join("")}`;
}

export function toJsonLines(posts: Post[], textColumn: string): string {
  const toObject = ({ cells: { [textColumn]: _, ...row }, text, result, error }: Post): object =>
    result ? { ...result, spans: inCodePoints(result.spans, text), row } : { error };
  return posts.map((post) => `${JSON.stringify(toObject(post))}\n`).join("");
}

export function download(name: string, contents: string): void {
  const href = URL.createObjectURL(new Blob([contents]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
