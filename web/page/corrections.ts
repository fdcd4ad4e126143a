// What the reader says that a text's spans should be.
import type { Span, Verdict } from "../detector.ts";
import type { Block } from "./blocks.ts";

export interface Correction {
  text: string;
  spans: (Span & { byReader?: true })[];
}

function overlap(first: Span, second: Span): boolean {
  return first.start < second.end && second.start < first.end;
}

export function withoutSpan({ text, verdict }: Block, span: Span): Correction {
  return { text, spans: verdict?.spans.filter((other) => !overlap(other, span)) ?? [] };
}

/** Widens a selection to the words that it touches, without the spaces and punctuation around them. */
export function withWords(block: Block, from: number, to: number): Correction | undefined {
  const { text } = block;
  const words = [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(text)].filter(
    ({ index, segment, isWordLike }) => isWordLike && index < to && index + segment.length > from,
  );
  const [first, last] = [words[0], words.at(-1)];
  if (!first || !last) return undefined;
  const [start, end] = [first.index, last.index + last.segment.length];
  const span = {
    start,
    end,
    text: text.slice(start, end),
    score: 1,
    label: "toxic",
    byReader: true,
  } as const;
  return {
    text,
    spans: [...withoutSpan(block, span).spans, span].sort((left, right) => left.start - right.start),
  };
}

/** A span that the reader merely left in place still follows later changes of settings. */
export function applyCorrection(verdict: Verdict, correction: Correction | undefined): Verdict {
  const spans = correction?.spans.filter(
    (span) => span.byReader || verdict.spans.some((found) => overlap(found, span)),
  );
  return { supported: verdict.supported, spans: spans ?? verdict.spans };
}
