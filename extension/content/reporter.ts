import type { PageSummary } from "../../web/page/scan.ts";
import { send } from "../common/messages.ts";

export const nothing: PageSummary = { marks: 0, unsupported: false };
const intervalMs = 200;

/** Returns the function that tells the badge about this frame, at most five times a second. */
export function startReporting(signal: AbortSignal): (summary: PageSummary) => void {
  let latest = nothing;
  let due = false;
  const report = (summary: PageSummary, newPage = false): void => {
    // A lost report only leaves the badge behind until the next.
    send("background", "report", { ...summary, newPage }).catch(() => undefined);
  };

  const onShown = (): void => {
    if (window === top || latest !== nothing) report(latest, window === top);
  };
  onShown();
  addEventListener("pageshow", (event) => event.persisted && onShown(), { signal });
  document.addEventListener("prerenderingchange", onShown, { signal });
  addEventListener("pagehide", () => window !== top && latest !== nothing && report(nothing), { signal });

  return (summary) => {
    latest = summary;
    if (due) return;
    due = true;
    setTimeout(() => {
      due = false;
      report(latest);
    }, intervalMs);
  };
}
