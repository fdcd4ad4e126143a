/** Runs `work`, and puts `culprit` before the message of whatever it throws. */
export async function blaming<T>(culprit: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw new Error(`${culprit}: ${cause instanceof Error ? cause.message : cause}`, { cause });
  }
}

/** The caller's options were refused. The detector is none the worse for it. */
export class OptionError extends Error {}
