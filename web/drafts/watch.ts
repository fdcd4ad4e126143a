// Warns in whichever comment box has the focus.
//
//   watchDrafts({ detector, signal });
import { isOurs, openShadowRoot, type ShadowRootOf } from "../dom/tree.ts";
import { Draft, type DraftOptions } from "./draft.ts";
import { fieldOf } from "./fields.ts";

export interface WatchOptions extends DraftOptions {
  shadowRootOf?: ShadowRootOf;
  /** The moment to start an engine. */
  onFocus?: () => void;
}

const claimEvent = "barb-claim";

/** Tells other copies of Barb that this field has its warnings already, for as long as `works` holds. */
export function claimField(field: HTMLElement, works: () => boolean, signal: AbortSignal): void {
  field.addEventListener(claimEvent, (event) => works() && event.preventDefault(), { signal });
}

export function watchDrafts(options: WatchOptions): { rescore(): void } {
  const { signal, shadowRootOf = openShadowRoot, onFocus } = options;
  const mayWarn = (field: HTMLElement): boolean =>
    field.dispatchEvent(new Event(claimEvent, { cancelable: true }));
  let draft: Draft | undefined;
  let current: AbortController | undefined;

  const follow = (): void => {
    let focused = document.activeElement;
    if (!focused || isOurs(focused)) return;
    for (let root = shadowRootOf(focused); root?.activeElement; root = shadowRootOf(focused))
      focused = root.activeElement;
    // The last draft keeps its warning while the user moves on to the Send button.
    const field = fieldOf(focused);
    if (!field || field === draft?.field) return;
    current?.abort();
    current = new AbortController();
    onFocus?.();
    draft = new Draft(field, { ...options, mayWarn, signal: current.signal });
  };

  // No focusin comes from a move within one shadow tree, or from a document in design mode.
  for (const type of ["focusin", "beforeinput"]) addEventListener(type, follow, { signal, capture: true });
  signal.addEventListener("abort", () => current?.abort());
  follow();
  return { rescore: () => draft?.rescore() };
}
