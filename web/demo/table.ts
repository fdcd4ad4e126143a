// Reads a user's file as rows of named cells. Workbooks, Parquet and other encodings are left to `barb scan`.
import { CsvError, type Options, parse } from "csv-parse/browser/esm/sync";
import { messageOf } from "../engine/engine.ts";

export interface Row {
  cells: Record<string, unknown>;
  error?: string | undefined;
}

export interface Table {
  columns: string[];
  rows: Row[];
}

interface Header {
  delimiter: string;
  index: number;
  rank: number;
}

const maxFileBytes = 32 << 20;
const headerSearchRows = 20;

// The likeliest first.
export const textNames = [
  "text",
  "commenttext",
  "fulltext",
  "body",
  "comment",
  "content",
  "message",
  "tweet",
  "post",
  "sentence",
  "review",
];

/** Case, spaces and underscores in a name do not matter. */
export function findColumn(columns: string[], names: string[]): string | undefined {
  const plain = columns.map((column) => column.toLowerCase().replace(/[\s_-]/g, ""));
  return columns[plain.indexOf(names.find((name) => plain.includes(name)) ?? "\0")];
}

export async function readTable(file: File): Promise<Table> {
  if (file.size > maxFileBytes) throw new Error("it is over the limit of 32 MiB; barb scan has none");
  const text = await decode(file);
  const table = /\.(jsonl?|ndjson)$/i.test(file.name)
    ? readJson(text)
    : /\.[ct]sv$/i.test(file.name)
      ? readDelimited(text, /\.tsv$/i.test(file.name) ? "\t,;|" : ",\t;|")
      : { columns: ["text"], rows: linesOf(text).map((line) => ({ cells: { text: line } })) };
  if (table.rows.length === 0) throw new Error("it holds no posts");
  return table;
}

async function decode(file: File): Promise<string> {
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("it is not UTF-8 text. Save it as CSV UTF-8, or use barb scan");
  }
}

function linesOf(text: string): string[] {
  const lines = text.split(/\r\n?|\n/);
  return lines.at(-1) ? lines : lines.slice(0, -1);
}

function readJson(text: string): Table {
  const toRow = (value: unknown): Row => ({
    cells: value instanceof Object && !Array.isArray(value) ? { ...value } : { text: value },
  });
  const readLine = (line: string, index: number): Row[] => {
    try {
      return line.trim() ? [toRow(JSON.parse(line))] : [];
    } catch (error) {
      return [{ cells: {}, error: `line ${index + 1}: ${messageOf(error)}` }];
    }
  };
  const rows = /^\s*\[/.test(text)
    ? (JSON.parse(text) as unknown[]).map(toRow)
    : linesOf(text).flatMap(readLine);
  return { columns: [...new Set(rows.flatMap(({ cells }) => Object.keys(cells)))], rows };
}

function records(text: string, delimiter: string, options: Options = {}): string[][] {
  return parse(text, {
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    skip_records_with_empty_values: true,
    ...options,
  });
}

const filled = (cells: string[]): number => cells.filter((cell) => cell.trim()).length;

/** A header is wider than any title above it. Its rank says how well it fits. */
function findHeader(text: string, delimiter: string, options: Options = {}): Header {
  // Under a wrong delimiter, sound quotes look stray.
  const lenient = { relax_quotes: true, skip_records_with_error: true };
  const top = records(text, delimiter, { to: headerSearchRows, ...lenient, ...options });
  const ranks = top.map((cells, index) =>
    top.slice(0, index).some((above) => filled(above) >= filled(cells))
      ? 0
      : (findColumn(cells, textNames) ? 2 : 0) + (filled(cells) > 1 ? 1 : 0),
  );
  const rank = Math.max(...ranks);
  return { delimiter, index: ranks.indexOf(rank), rank };
}

/** Parses strictly, or else a stray quote would swallow the rows after it. */
function recordsFrom(text: string, { delimiter, index }: Header): string[][] {
  try {
    return records(text, delimiter).slice(index);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (delimiter === "\t") {
      const unquoted = { quote: false };
      return records(text, delimiter, unquoted).slice(findHeader(text, delimiter, unquoted).index);
    }
    // The error's own line is where the parser gave up, while its bytes end where the cell starts.
    const before = new TextDecoder().decode(new TextEncoder().encode(text).subarray(0, Number(error.bytes)));
    const line = before.split(/\r\n?|\n/).length;
    throw new Error(`line ${line} has a stray quote. Put its cell in quotes, and double each quote inside`);
  }
}

function readDelimited(text: string, delimiters: string): Table {
  const found = [...delimiters]
    .map((each) => findHeader(text, each))
    .reduce((best, next) =>
      next.rank > best.rank || (next.rank === best.rank && next.index < best.index) ? next : best,
    );
  const [header = [], ...body] = recordsFrom(text, found);
  const columns = header.map((name, at) => (header.indexOf(name) === at ? name : `${name}_${at + 1}`));
  const rows = body.map((cells) => ({
    cells: Object.fromEntries(columns.map((name, at) => [name, cells[at]])),
    error:
      filled(cells.slice(columns.length)) > 0
        ? `the row has ${cells.length} cells and the table has ${columns.length} columns`
        : undefined,
  }));
  return { columns, rows };
}
