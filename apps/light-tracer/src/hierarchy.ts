/** A bounding-volume hierarchy, split by the surface-area heuristic and laid out for a walk that needs no stack. */
import type { Shape } from './scene.js';
import { add, combine, length, subtract, type Vector } from './vector.js';

const LEAF_SHAPES = 3;
/** Below this depth, splits halve their shapes, which bounds the recursion for any scene. */
const BALANCED_FROM = 40;

interface Box {
  readonly low: Vector;
  readonly high: Vector;
}

interface Item extends Box {
  readonly shape: Shape;
}

/** As `Node` in kernels/scene.cl. */
export type HierarchyNode = {
  readonly low: Vector;
  readonly high: Vector;
  skip: number;
  readonly first_shape: number;
  readonly shape_count: number;
};

function enclose(a: Box, b: Box): Box {
  return { low: combine(a.low, b.low, Math.min), high: combine(a.high, b.high, Math.max) };
}

function halfArea({ low, high }: Box): number {
  const [x, y, z] = subtract(high, low);
  return x * y + y * z + z * x;
}

function itemOf(shape: Shape): Item {
  const { origin, edges, radius } = shape;
  const corners = [origin, ...edges.map((edge) => add(origin, edge))];
  const { low, high } = corners.map((corner): Box => ({ low: corner, high: corner })).reduce(enclose);
  // A flat box, rounded to floats, could miss its own triangle.
  const reach = radius + 1e-5 * (length(low) + length(high) + radius);
  return { low: subtract(low, [reach, reach, reach]), high: add(high, [reach, reach, reach]), shape };
}

/** Where to cut sorted items so that a ray meets the fewest shapes. */
function cheapestCut(items: readonly Item[]): number {
  const costAfter: number[] = new Array(items.length).fill(0);
  let box: Box = items[items.length - 1];
  for (let i = items.length - 1; i > 0; i--) {
    box = enclose(box, items[i]);
    costAfter[i] = halfArea(box) * (items.length - i);
  }
  let best = { cut: 1, cost: Number.POSITIVE_INFINITY };
  box = items[0];
  for (let cut = 1; cut < items.length; cut++) {
    const cost = halfArea(box) * cut + costAfter[cut];
    if (cost < best.cost) best = { cut, cost };
    box = enclose(box, items[cut]);
  }
  return best.cut;
}

/** The nodes in depth-first order, and the shapes in the order of the leaves. */
export function buildHierarchy(given: readonly Shape[]): { nodes: HierarchyNode[]; shapes: Shape[] } {
  const nodes: HierarchyNode[] = [];
  const shapes: Shape[] = [];
  const addNode = (items: Item[], depth: number): void => {
    const { low, high } = items.reduce<Box>(enclose, items[0]);
    const isLeaf = items.length <= LEAF_SHAPES;
    const node = { low, high, skip: 0, first_shape: shapes.length, shape_count: isLeaf ? items.length : 0 };
    nodes.push(node);
    if (isLeaf) {
      shapes.push(...items.map(({ shape }) => shape));
    } else {
      const extent = subtract(high, low);
      const axis = extent.indexOf(Math.max(...extent));
      items.sort((a, b) => a.low[axis] + a.high[axis] - b.low[axis] - b.high[axis]);
      const cut = depth < BALANCED_FROM ? cheapestCut(items) : items.length >> 1;
      addNode(items.slice(0, cut), depth + 1);
      addNode(items.slice(cut), depth + 1);
    }
    node.skip = nodes.length;
  };
  if (given.length > 0) addNode(given.map(itemOf), 0);
  return { nodes, shapes };
}
