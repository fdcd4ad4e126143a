/** Runs `work`, and puts `culprit` before the message of whatever it throws. */
export async function blaming<T>(culprit: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw new Error(`${culprit}: ${cause instanceof Error ? cause.message : cause}`, { cause });
  }
}
