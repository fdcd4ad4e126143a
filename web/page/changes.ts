// Notices what the page adds, changes and removes, in the document and in every shadow root.
import { isOurs, type ShadowRootOf } from "../dom/tree.ts";
import { isUnread } from "./blocks.ts";

export interface Changes {
  /** Nodes whose whole subtree is new or different. */
  arrived: Set<Node>;
  /** Nodes that lost a child, or had one made editable. */
  shrunk: Set<Node>;
}

const maxNodes = 1000;
const maxPossibleHosts = 2000;
const maxElementsPerLook = 3000;

/** Trades many nodes for their parents: one rescan costs less than thousands of small ones. */
export function coarsen(nodes: Set<Node>): Set<Node> {
  if (nodes.size <= maxNodes) return nodes;
  const connected = [...nodes].filter((node) => node.isConnected);
  const parents = new Set(connected.map((node) => node.parentNode ?? node));
  return connected.some((node) => node.parentNode) ? coarsen(parents) : parents;
}

export function bounded({ arrived, shrunk }: Changes): Changes {
  if (shrunk.size <= maxNodes) return { arrived: coarsen(arrived), shrunk };
  // A parent stands for its children only when its whole subtree is read again.
  return { arrived: coarsen(new Set([...arrived, ...shrunk])), shrunk: new Set([document]) };
}

export class ChangeWatcher {
  readonly #shadowRootOf: ShadowRootOf;
  readonly #onChange: (changes: Changes) => void;
  readonly #mutations = new MutationObserver((records) => this.#report(records));
  // Attaching a shadow root is no mutation, but it changes the size of the host or its parent.
  readonly #resizes = new ResizeObserver(() => this.#findNewRoots());
  readonly #possibleHosts = new Map<Element, Element>();
  readonly #roots = new WeakSet<Node>();

  constructor(shadowRootOf: ShadowRootOf, onChange: (changes: Changes) => void, signal: AbortSignal) {
    this.#shadowRootOf = shadowRootOf;
    this.#onChange = onChange;
    this.watch(document);
    signal.addEventListener("abort", () => {
      this.#mutations.disconnect();
      this.#resizes.disconnect();
    });
  }

  watch(root: Document | ShadowRoot): void {
    if (this.#roots.has(root)) return;
    this.#roots.add(root);
    this.#mutations.observe(root, {
      childList: true,
      characterData: true,
      attributeFilter: ["contenteditable"],
      subtree: true,
    });
  }

  /** Starts watching the shadow roots inside new nodes, as many as one short look finds. */
  watchRootsIn(nodes: Iterable<Node>): ShadowRoot[] {
    const roots: ShadowRoot[] = [];
    const subtrees = [...nodes];
    let remaining = maxElementsPerLook;
    for (const subtree of subtrees) {
      const elements = document.createNodeIterator(subtree, NodeFilter.SHOW_ELEMENT);
      for (let node = elements.nextNode(); node && remaining-- > 0; node = elements.nextNode()) {
        const root = !isOurs(node) && this.#shadowRootOf(node as Element);
        if (!root) continue;
        this.watch(root);
        roots.push(root);
        subtrees.push(root);
      }
    }
    return roots;
  }

  awaitShadowRoot(host: Element): void {
    if (this.#possibleHosts.size >= maxPossibleHosts || this.#possibleHosts.has(host)) return;
    const parent = host.parentElement ?? host;
    this.#possibleHosts.set(host, parent);
    this.#resizes.observe(host);
    this.#resizes.observe(parent);
  }

  #report(records: MutationRecord[]): void {
    const changes: Changes = { arrived: new Set(), shrunk: new Set() };
    for (const record of records) {
      const { type, target } = record;
      const parent = type === "childList" && target instanceof Element ? target : target.parentElement;
      if (parent && isUnread(parent)) continue;
      if (type !== "childList") changes.arrived.add(target);
      // Text that the user starts to edit is a draft, and a draft that is locked is page text.
      if (type === "attributes") changes.shrunk.add(target.parentNode ?? document);
      for (const node of record.addedNodes) if (!isOurs(node)) changes.arrived.add(node);
      const removed = record.removedNodes;
      if (removed.length > 1 || (removed[0] && !isOurs(removed[0]))) changes.shrunk.add(target);
    }
    if (changes.arrived.size + changes.shrunk.size > 0) this.#onChange(changes);
  }

  #findNewRoots(): void {
    const arrived = new Set<Node>();
    for (const [host, parent] of this.#possibleHosts) {
      if (host.isConnected && !this.#shadowRootOf(host)) continue;
      if (host.isConnected) arrived.add(host);
      this.#possibleHosts.delete(host);
      this.#resizes.unobserve(host);
      if (!parent.isConnected) this.#resizes.unobserve(parent);
    }
    if (arrived.size > 0) this.#onChange({ arrived, shrunk: new Set() });
  }
}
