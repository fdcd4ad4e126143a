// Keeps every container's blocks up to date: in short slices, and what is near the screen first.
import { hasWords } from "../detector.ts";
import type { ShadowRootOf } from "../dom/tree.ts";
import { type Block, BlockReader, type Container, isEditable } from "./blocks.ts";
import { bounded, type Changes, ChangeWatcher, coarsen } from "./changes.ts";
import { nearnessOfContents } from "./nearness.ts";
import type { Veil } from "./veil.ts";

export interface WalkListener {
  replaced(before: Block[], after: Block[], maybeNear: boolean): Generator<void, void>;
  removed(): void;
  paused(): void;
}

const sliceMs = 8;
const longestFrameWaitMs = 100;

export class PageWalker {
  readonly #reader: BlockReader;
  readonly #watcher: ChangeWatcher;
  readonly #veil: Veil;
  readonly #listener: WalkListener;
  readonly #signal: AbortSignal;
  // Weak, so that the clean text which a page removes needs no bookkeeping.
  readonly #blocks = new WeakMap<Node, Block[]>();
  readonly #channel = new MessageChannel();
  #changes: Changes = { arrived: new Set(), shrunk: new Set() };
  #far = new Set<Container>();
  #work: Generator<void, void> | undefined;
  #scheduled = false;

  constructor(shadowRootOf: ShadowRootOf, veil: Veil, listener: WalkListener, signal: AbortSignal) {
    this.#reader = new BlockReader(shadowRootOf);
    this.#watcher = new ChangeWatcher(shadowRootOf, (changes) => this.#note(changes), signal);
    this.#veil = veil;
    this.#listener = listener;
    this.#signal = signal;
    this.#channel.port1.onmessage = () => this.#runSlice();
    document.addEventListener("visibilitychange", () => this.#schedule(), { signal });
    signal.addEventListener("abort", () => this.#channel.port1.close());
  }

  /** Reads the whole document, either as new text or only to score it again. */
  readAll(asNew: boolean): void {
    if (asNew) this.#veilArrivals([document]);
    this.#changes.arrived.add(document);
    this.#schedule();
  }

  blocksAround(node: Node): Block[] {
    const container = this.#reader.containerOf(node);
    return (container && this.#blocks.get(container)) ?? [];
  }

  #note({ arrived, shrunk }: Changes): void {
    this.#veilArrivals(arrived);
    for (const node of arrived) this.#changes.arrived.add(node);
    for (const node of shrunk) this.#changes.shrunk.add(node);
    this.#changes = bounded(this.#changes);
    this.#schedule();
  }

  #veilArrivals(arrived: Iterable<Node>): void {
    if (!this.#veil.active) return;
    // A ticking counter must not flicker.
    const worded = [...arrived].filter((node) =>
      node instanceof Text ? hasWords(node.data) : !(node instanceof Comment || isEditable(node)),
    );
    const nodes = coarsen(new Set(worded));
    this.#veil.coverNodes([...nodes, ...this.#watcher.watchRootsIn(nodes)]);
  }

  /** Starts after the next frame, when style and layout are fresh and reading them forces nothing. */
  #schedule(): void {
    if (this.#scheduled || document.hidden) return;
    this.#scheduled = true;
    const start = (): void => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
      this.#channel.port2.postMessage(null);
    };
    const frame = requestAnimationFrame(start);
    // A frame that is scrolled out of view gets no animation frames.
    const timer = setTimeout(start, longestFrameWaitMs);
  }

  #runSlice(): void {
    if (this.#signal.aborted) return;
    this.#work ??= this.#walk();
    const deadline = performance.now() + sliceMs;
    while (this.#work && performance.now() < deadline) if (this.#work.next().done) this.#work = undefined;
    this.#listener.paused();
    this.#scheduled = this.#work !== undefined && !document.hidden;
    if (this.#scheduled) this.#channel.port2.postMessage(null);
  }

  *#walk(): Generator<void, void> {
    do {
      yield* this.#applyChanges();
      // Sets iterate over what is added meanwhile, so this drains whole subtrees.
      for (const container of this.#far) {
        if (this.#hasChanges()) break;
        this.#far.delete(container);
        for (const inner of yield* this.#read(container, false)) this.#far.add(inner);
      }
    } while (this.#hasChanges() || this.#far.size > 0);
  }

  #hasChanges(): boolean {
    return this.#changes.arrived.size + this.#changes.shrunk.size > 0;
  }

  *#applyChanges(): Generator<void, void> {
    const { arrived, shrunk } = this.#changes;
    this.#changes = { arrived: new Set(), shrunk: new Set() };
    const liftVeil = this.#veil.takeNodes();
    if (shrunk.size > 0) this.#listener.removed();

    const subtrees = new Set<Container>();
    const edited = new Set<Container>();
    const noteLostOrSplitRuns = (node: Node | null): void => {
      const container = node?.isConnected && this.#reader.containerOf(node);
      if (container && this.#blocks.has(container)) edited.add(container);
    };
    for (const node of arrived) {
      const container = node.isConnected && !hasAncestorIn(node, arrived) && this.#reader.containerOf(node);
      if (container && (container === node || node === document)) {
        subtrees.add(container);
        noteLostOrSplitRuns(node.parentNode);
      } else if (container) {
        edited.add(container);
        if (node instanceof Element)
          for (const inner of (yield* this.#reader.read(node)).containers) subtrees.add(inner);
      }
      yield;
    }
    for (const node of shrunk) yield noteLostOrSplitRuns(node);

    for (const container of edited) yield* this.#read(container, true);
    const near = new Set<Container>();
    for (const containers of [subtrees, near]) {
      for (const container of containers) {
        const nearness = nearnessOfContents(container);
        if (nearness === "far") this.#far.add(container);
        else if (nearness === "near" && containers !== near) near.add(container);
        else for (const inner of yield* this.#read(container, true)) containers.add(inner);
        yield;
      }
    }
    // The blocks near the screen now have veils of their own.
    liftVeil();
  }

  /** Returns the containers inside. */
  *#read(container: Container, maybeNear: boolean): Generator<void, Container[]> {
    if (!container.isConnected) return [];
    if (container instanceof ShadowRoot) this.#watcher.watch(container);
    const { blocks, containers, possibleHosts } = yield* this.#reader.read(container);
    for (const host of possibleHosts) this.#watcher.awaitShadowRoot(host);

    const before = this.#blocks.get(container) ?? [];
    if (blocks.length > 0) this.#blocks.set(container, blocks);
    else this.#blocks.delete(container);
    if (before.length + blocks.length > 0) yield* this.#listener.replaced(before, blocks, maybeNear);
    yield;
    return containers;
  }
}

function hasAncestorIn(node: Node, nodes: Set<Node>): boolean {
  for (let above = node.parentNode; above; above = above.parentNode) if (nodes.has(above)) return true;
  return false;
}
