// Asks "post anyway?" once per message. Whatever happens to the detector, the post goes out, and only once.
import type { Draft } from "../drafts/draft.ts";

const longestHoldMs = 1000;

const wait = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** One for each form, however many of its fields are watched. */
class Gate {
  readonly drafts = new Set<Draft>();
  readonly #form: HTMLFormElement;
  #state: "unchecked" | "holding" | "open" = "unchecked";
  #secondClick = false;

  constructor(form: HTMLFormElement) {
    this.#form = form;
  }

  onEdit(draft: Draft): void {
    // A draft that still has its words has been asked about.
    if (this.#state === "open" && !draft.checked && !draft.toxic) this.#state = "unchecked";
  }

  onClick({ detail }: MouseEvent): void {
    this.#secondClick = detail > 1;
    setTimeout(() => (this.#secondClick = false));
  }

  onSubmit(event: SubmitEvent): void {
    if (event.target !== this.#form) return;
    const repeated = this.#state === "holding" || this.#secondClick;
    const clean = [...this.drafts].every((draft) => draft.checked && !draft.toxic);
    if (!repeated && (clean || this.#state === "open")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!repeated) void this.#hold(event.submitter);
  }

  async #hold(submitter: HTMLElement | null): Promise<void> {
    this.#state = "holding";
    await Promise.race([Promise.all([...this.drafts].map((draft) => draft.check())), wait(longestHoldMs)]);
    // A form ignores requestSubmit() until its submit event has been dispatched.
    await wait(0);
    this.#state = "open";
    const post = (): void => {
      this.#secondClick = false;
      this.#form.requestSubmit(submitter?.isConnected ? submitter : null);
    };
    if (![...this.drafts].some((draft) => draft.toxic && draft.ask(post))) post();
  }
}

const gates = new WeakMap<HTMLFormElement, Gate>();

export function confirmBeforePosting(draft: Draft, signal: AbortSignal): void {
  const { field } = draft;
  const form = (field as HTMLTextAreaElement).form ?? field.closest("form");
  if (!form) return;
  const gate = gates.get(form) ?? new Gate(form);
  gates.set(form, gate);
  gate.drafts.add(draft);
  signal.addEventListener("abort", () => gate.drafts.delete(draft));

  // Capturing comes before the site's own handlers, whether they are on the form or above it.
  form.addEventListener("submit", (event) => gate.onSubmit(event), { signal, capture: true });
  form.addEventListener("click", (event) => gate.onClick(event), { signal, capture: true });
  // Rich editors cancel the input event, so keys count too.
  for (const type of ["input", "keyup"]) field.addEventListener(type, () => gate.onEdit(draft), { signal });
}
