// Asks "post anyway?" once per draft. Whatever happens to the detector, the post goes out, and only once.
import type { Draft } from "../drafts/draft.ts";

const longestHoldMs = 1000;
const doubleClickMs = 500;

export function confirmBeforePosting(draft: Draft, signal: AbortSignal): void {
  let asked = false;
  let held = false;
  let releasing = false;
  let deafUntil = 0;

  const release = (form: HTMLFormElement, submitter: HTMLElement | null): void => {
    releasing = true;
    deafUntil = performance.now() + doubleClickMs;
    form.requestSubmit(submitter?.isConnected ? submitter : null);
    releasing = false;
    asked = false;
  };

  const hold = async (form: HTMLFormElement, submitter: HTMLElement | null): Promise<void> => {
    held = true;
    await Promise.race([draft.check(), new Promise((resolve) => setTimeout(resolve, longestHoldMs))]);
    // A form ignores requestSubmit() until its submit event has been dispatched.
    await new Promise((resolve) => setTimeout(resolve));
    held = false;
    if (!draft.toxic || signal.aborted) return release(form, submitter);
    asked = true;
    deafUntil = performance.now() + doubleClickMs;
    draft.ask(() => release(form, submitter));
  };

  const onSubmit = (event: Event): void => {
    const form = (draft.field as HTMLTextAreaElement).form ?? draft.field.closest("form");
    if (releasing || !form || event.target !== form) return;
    const repeated = held || performance.now() < deafUntil;
    if (!repeated && (asked || (draft.checked && !draft.toxic))) {
      asked = false;
      deafUntil = performance.now() + doubleClickMs;
      return;
    }
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!repeated) void hold(form, (event as SubmitEvent).submitter);
  };

  // Capturing at the root comes before the site's own handlers.
  draft.field.getRootNode().addEventListener("submit", onSubmit, { signal, capture: true });
  // A new message is not a second click.
  draft.field.addEventListener("input", () => (deafUntil = 0), { signal });
}
