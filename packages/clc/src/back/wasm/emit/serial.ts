/** A loop over the running items of a batch, for what has no vector form. Their values pass through memory. */

import { elementOf, lanesOf, type NumericType, scalars } from '../../../ir/index.js';
import { range } from '../../../transform/nodes.js';
import { immediate, memoryArgument, type Operand } from '../encoder/function.js';
import type { Emitter } from './emitter.js';
import { apply, concatenate, constantPack, numberType, type Pack, partTypes, pickLanes, scalarPack } from './packs.js';

const PART_BYTES = 16;

/** Every item's value: in lanes, or as the first item's and how much more each next one's is. */
export type ItemValues = { readonly wide: Pack } | { readonly first: Pack; readonly stride: number };

/** Where each of an item's components lies, counted from its lane of the first. */
function componentOffsets({ element, lanes }: Omit<Pack, 'parts'>, start: number, width: number): number[] {
  return range(lanes / width).map((component) => start + component * width * Math.max(element.size, 4));
}

/** Gives the results of `perform` in lanes, if there is a `resultType`. */
export function runSerially(
  emitter: Emitter,
  args: readonly ItemValues[],
  resultType: NumericType | undefined,
  perform: (args: Pack[]) => Pack | undefined,
): Pack | undefined {
  const { w, lanes, linkage } = emitter;
  const [context] = w.parameters;
  const result = resultType && { element: elementOf(resultType), lanes: lanesOf(resultType) * lanes.width };
  const stored = [...args.map((arg) => ('wide' in arg ? arg.wide : undefined)), result];
  const sizes = stored.map((pack) => (pack ? PART_BYTES * partTypes(pack.element, pack.lanes).length : 0));
  const sum = (count: number) => sizes.slice(0, count).reduce((total, size) => total + size, 0);
  const scratch = linkage.scratch(sum(sizes.length));
  const starts = sizes.map((_, index) => scratch + sum(index));

  function laneAddress(item: Operand, { element }: Omit<Pack, 'parts'>): Operand {
    return w.compute('i32', 'i32.add', [
      context,
      w.compute('i32', 'i32.shl', [item, immediate('i32', element.size === 8 ? 3 : 2)]),
    ]);
  }

  function valueOfItem(arg: ItemValues, start: number, item: Operand): Pack {
    if ('first' in arg) {
      const { first, stride } = arg;
      if (stride === 0) return first;
      return apply(
        w,
        'add',
        first,
        apply(w, 'mul', scalarPack(first.element, item), constantPack(first.element, 1, stride)),
      );
    }
    const { element } = arg.wide;
    const [type, address] = [numberType(element), laneAddress(item, arg.wide)];
    const components = componentOffsets(arg.wide, start, lanes.width).map((offset) =>
      scalarPack(element, w.compute(type, `${type}.load`, [address], memoryArgument(offset))),
    );
    return element === scalars.bool
      ? apply(w, 'and', components[0], constantPack(element, 1, 1))
      : concatenate(w, components);
  }

  args.forEach((arg, index) => {
    if (!('wide' in arg)) return;
    for (const [at, part] of arg.wide.parts.entries())
      w.instruction('v128.store', [context, part], memoryArgument(starts[index] + PART_BYTES * at));
  });
  lanes.loopOverRunning((item) => {
    const own = perform(args.map((arg, index) => valueOfItem(arg, starts[index], item)));
    if (!own || !result) return;
    const address = laneAddress(item, result);
    componentOffsets(result, starts[args.length], lanes.width).forEach((offset, component) => {
      const [value] = lanes.asLane(pickLanes(w, own, [component])).parts;
      w.instruction(`${numberType(own.element)}.store`, [address, value], memoryArgument(offset));
    });
  });
  if (!result) return undefined;
  const parts = partTypes(result.element, result.lanes).map((_, at) =>
    w.compute('v128', 'v128.load', [context], memoryArgument(starts[args.length] + PART_BYTES * at)),
  );
  return { ...result, parts };
}
