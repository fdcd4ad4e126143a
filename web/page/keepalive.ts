// A page can clear CSS.highlights, and no event says so. Polling would cost idle tabs CPU, so we look
// only a few times after something has happened.

const delaysMs = [1000, 2000, 4000];

/** Returns the function to call when the marks have changed. */
export function keepMarksAlive(
  restore: () => void,
  hasMarks: () => boolean,
  signal: AbortSignal,
): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let step = 0;

  const schedule = (): void => {
    const delay = delaysMs[step++];
    const due = delay !== undefined && hasMarks() && !document.hidden && !signal.aborted;
    timer = due ? setTimeout(look, delay) : undefined;
  };
  const look = (): void => {
    restore();
    schedule();
  };
  const stir = (): void => {
    step = 0;
    if (timer === undefined) schedule();
  };

  for (const type of ["scroll", "pointermove", "keydown", "visibilitychange"]) {
    addEventListener(type, stir, { signal, capture: true, passive: true });
  }
  signal.addEventListener("abort", () => clearTimeout(timer));
  return stir;
}
