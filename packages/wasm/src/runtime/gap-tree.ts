/**
 * The free stretches of a heap, in a treap: a search tree by address, which random priorities keep shallow. Each node
 * knows the largest gap below it, so every operation takes logarithmic time however fragmented the heap is.
 */

export interface Gap {
  readonly address: number;
  readonly size: number;
}

interface Node extends Gap {
  /** No node below it has a higher one. */
  readonly priority: number;
  /** The size of the largest gap in its subtree. */
  largest: number;
  low: Tree;
  high: Tree;
}

type Tree = Node | undefined;

function withChildren(node: Node, low: Tree, high: Tree): Node {
  node.low = low;
  node.high = high;
  node.largest = Math.max(node.size, low?.largest ?? 0, high?.largest ?? 0);
  return node;
}

/** The gaps that start below an address, and the rest. */
function split(tree: Tree, address: number): [Tree, Tree] {
  if (!tree) return [undefined, undefined];
  if (tree.address < address) {
    const [low, high] = split(tree.high, address);
    return [withChildren(tree, tree.low, low), high];
  }
  const [low, high] = split(tree.low, address);
  return [low, withChildren(tree, high, tree.high)];
}

/** Every gap of `low` lies before every gap of `high`. */
function merge(low: Tree, high: Tree): Tree {
  if (!low || !high) return low ?? high;
  return low.priority > high.priority
    ? withChildren(low, low.low, merge(low.high, high))
    : withChildren(high, merge(low, high.low), high.high);
}

export class GapTree {
  #root: Tree;
  #seed = 1;

  get largest(): number {
    return this.#root?.largest ?? 0;
  }

  add(address: number, size: number): void {
    // Park and Miller's generator, because tests often replace `Math.random` with a constant.
    this.#seed = (this.#seed * 48271) % (2 ** 31 - 1);
    const node: Node = { address, size, priority: this.#seed, largest: size, low: undefined, high: undefined };
    const [low, high] = split(this.#root, address);
    this.#root = merge(merge(low, node), high);
  }

  delete({ address, size }: Gap): void {
    const [low, rest] = split(this.#root, address);
    this.#root = merge(low, split(rest, address + size)[1]);
  }

  /** The gap with the lowest address among those of at least `size` bytes. */
  firstFit(size: number): Gap | undefined {
    let node = this.#root;
    while (node) {
      if (node.low && node.low.largest >= size) node = node.low;
      else if (node.size >= size) return node;
      else node = node.high;
    }
    return undefined;
  }

  /** The gap that starts at, covers or ends at an address. */
  touching(address: number): Gap | undefined {
    let node = this.#root;
    while (node && (address < node.address || address > node.address + node.size)) {
      node = address < node.address ? node.low : node.high;
    }
    return node;
  }
}
