// The DOM as the reader sees it, across shadow boundaries.

/** An extension can reach closed roots too, so the host says how to find one. */
export type ShadowRootOf = (element: Element) => ShadowRoot | null;

export const openShadowRoot: ShadowRootOf = (element) => element.shadowRoot;

export function parentOf(node: Node): Element | null {
  return node instanceof ShadowRoot ? node.host : (node.parentElement ?? hostOf(node.parentNode));
}

function hostOf(node: Node | null): Element | null {
  return node instanceof ShadowRoot ? node.host : null;
}

/** The node and the shadow hosts above it, outermost first. */
function hostChain(node: Node): Node[] {
  const host = hostOf(node.getRootNode());
  return host ? [...hostChain(host), node] : [node];
}

export function compareDocumentOrder(first: Node, second: Node): number {
  const [left, right] = [hostChain(first), hostChain(second)];
  for (const [depth, node] of left.entries()) {
    const other = right[depth];
    if (other && other !== node) {
      return node.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
    }
  }
  return left.length - right.length;
}

/** Barb's own overlay hosts, which it must not read or react to. */
export function isOurs(node: Node): boolean {
  return /^BARB-(WARNING|UNDERLINE|CARD)$/i.test(node.nodeName);
}

/** For Barb's own pages, where a missing element is a bug. */
export function find<Found extends HTMLElement = HTMLElement>(selector: string): Found {
  const found = document.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return found;
}
