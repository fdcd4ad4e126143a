import type { Span } from "../detector.ts";

/** Carries spans over an edit until the next verdict: later ones move, and touched ones go. */
export function shiftSpans(spans: Span[], before: string, after: string): Span[] {
  if (spans.length === 0 || before === after) return spans;
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shortest - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;

  const growth = after.length - before.length;
  return spans.flatMap((span) => {
    if (span.end <= head) return [span];
    return span.start >= before.length - tail
      ? [{ ...span, start: span.start + growth, end: span.end + growth }]
      : [];
  });
}
