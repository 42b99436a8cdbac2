/** Layout rules as data, and the one function that places fields by them. */
import type { Extent, Layout, LayoutDefinition } from '../contract/data-type.js';
import { describe, listOf } from '../describe.js';
import { ArgumentError } from '../errors.js';

const UNPADDED_TRIPLE = { 3: { size: 3, alignment: 4 } };

const NAMED_RULES: Readonly<Record<Extract<Layout, string>, LayoutDefinition>> = {
  'opencl-c': { vectors: { 3: { size: 4, alignment: 4 } }, aggregateAlignment: 1 },
  wgsl: { vectors: UNPADDED_TRIPLE, aggregateAlignment: 1 },
  'wgsl-uniform': { vectors: UNPADDED_TRIPLE, aggregateAlignment: 16 },
  std140: { vectors: UNPADDED_TRIPLE, aggregateAlignment: 16 },
  std430: { vectors: UNPADDED_TRIPLE, aggregateAlignment: 1 },
};

/** Rounds up to a multiple of `alignment`. */
export function alignUp(value: number, alignment: number): number {
  return Math.ceil(value / alignment) * alignment;
}

function isPowerOfTwo(value: number | undefined): boolean {
  return typeof value === 'number' && value >= 1 && 2 ** Math.round(Math.log2(value)) === value;
}

/** The definition that a name stands for, or a plugin's own once it is checked. */
export function definitionOf(rules: Layout): LayoutDefinition {
  if (typeof rules === 'string' && Object.hasOwn(NAMED_RULES, rules)) return NAMED_RULES[rules];
  if (typeof rules !== 'object' || !rules?.vectors?.[3]) {
    throw new ArgumentError(
      `Layout rules are one of ${listOf(Object.keys(NAMED_RULES))}, or an object with vectors[3] and aggregateAlignment; ` +
        `got ${describe(rules)}`,
    );
  }
  if (!isPowerOfTwo(rules.aggregateAlignment)) {
    throw new ArgumentError(`aggregateAlignment must be a power of two; got ${describe(rules.aggregateAlignment)}`);
  }
  for (const [length, extent] of Object.entries(rules.vectors)) {
    if (!(Number.isInteger(extent?.size) && extent.size >= Number(length) && isPowerOfTwo(extent.alignment))) {
      throw new ArgumentError(
        `A vector of ${length} needs a size from ${length}, and an alignment that is a power of two`,
      );
    }
  }
  return rules;
}

/** Options of `layOut`. */
export interface LayOutOptions {
  /** Whether the members all start at 0. */
  readonly union?: boolean;
  /** The least alignment of the whole, where an attribute asks for one. */
  readonly alignment?: number;
}

/**
 * Places the members of a struct or union, in their order. Where an attribute such as `packed` or `@size` changes a
 * member's size or alignment, pass the changed one.
 */
export function layOut(
  members: readonly Extent[],
  rules: Layout,
  { union = false, alignment: leastAlignment = 1 }: LayOutOptions = {},
): Extent & { readonly offsets: readonly number[] } {
  let alignment = Math.max(leastAlignment, definitionOf(rules).aggregateAlignment);
  let end = 0;
  const offsets = members.map((member) => {
    const offset = union ? 0 : alignUp(end, member.alignment);
    end = Math.max(end, offset + member.size);
    alignment = Math.max(alignment, member.alignment);
    return offset;
  });
  return { offsets, size: alignUp(end, alignment), alignment };
}
