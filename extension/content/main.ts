// Runs in every frame, from before its first paint.
import { receive, send } from "../common/messages.ts";
import { loadSettings, siteOf, watchSettings } from "../common/settings.ts";
import { Frame, shadowRootOf } from "./frame.ts";

function selectedRange(): Range | undefined {
  const selection = getSelection();
  // The selection reaches only into the shadow trees that it is told of.
  const shadowRoots: ShadowRoot[] = [];
  for (;;) {
    const [ends] = selection?.getComposedRanges({ shadowRoots }) ?? [];
    if (!ends) return undefined;
    const { startContainer, startOffset, endContainer, endOffset } = ends;
    const onlyChild =
      startContainer === endContainer &&
      endOffset - startOffset === 1 &&
      startContainer.childNodes[startOffset];
    const root = onlyChild instanceof Element && shadowRootOf(onlyChild);
    if (root && !shadowRoots.includes(root)) {
      shadowRoots.push(root);
      continue;
    }
    const range = new Range();
    range.setStart(startContainer, startOffset);
    range.setEnd(endContainer, endOffset);
    return range;
  }
}

/** A frame follows the setting of the tab's site, not of its own, and a blank window that of its opener. */
async function siteOfTab(): Promise<string> {
  const topOrigin = window === top ? window.origin : [...(location.ancestorOrigins ?? [])].at(-1);
  if (topOrigin && topOrigin !== "null") return siteOf(topOrigin);
  return window === top ? siteOf(location.href) : send("background", "topSite", null);
}

async function main(): Promise<void> {
  const site = await siteOfTab();
  let frame: Frame | undefined;

  receive("frame", {
    site: () => site,
    visit: ({ index, by }) => frame?.scan?.visit(index, by),
    reveal: () => frame?.scan?.revealOnScreen(),
    markSelection() {
      const range = selectedRange();
      if (range) frame?.scan?.markAsToxic(range);
    },
  });

  await watchSettings((settings, isStale) => {
    if (frame) frame.apply(settings, isStale);
    else frame = new Frame(site, settings);
  });

  // document.open(), with which many editors fill their frames, drops every event listener.
  let root = document.documentElement;
  new MutationObserver(async () => {
    const replaced = root && root !== document.documentElement;
    root = document.documentElement ?? root;
    if (!replaced) return;
    const settings = await loadSettings();
    frame?.stop();
    frame = new Frame(site, settings);
  }).observe(document, { childList: true });
}

void main();
