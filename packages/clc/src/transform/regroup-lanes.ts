/** Spells out a bit cast that changes the number of lanes, such as `as_uchar4(word)`, with shifts. */
import type { ByteOrder } from '@kernelport/core/plugin';
import { binary, constant, convert } from '../ir/build.js';
import type { Expression, ScalarType } from '../ir/index.js';
import { range } from './nodes.js';

/**
 * The first `count` values of type `to` in the memory that holds `lanes`. Both types are unsigned integers. Bytes past
 * the last lane, which are the padding of a vector of three, read as zero. A lane may be evaluated more than once.
 */
export function regroupLanes(
  lanes: readonly Expression[],
  to: ScalarType,
  count: number,
  byteOrder: ByteOrder,
): Expression[] {
  const from = lanes[0].type as ScalarType;
  const [narrow, wide] = from.size < to.size ? [from, to] : [to, from];
  const ratio = wide.size / narrow.size;
  const laneAt = (index: number): Expression => lanes[index] ?? constant(from, 0);

  /** Shifts a wide lane by the distance of the narrow lane `index` from its low end. */
  function shift(operator: '<<' | '>>', value: Expression, index: number): Expression {
    const position = byteOrder === 'little' ? index % ratio : ratio - 1 - (index % ratio);
    return position === 0 ? value : binary(operator, value, constant(wide, 8 * narrow.size * position));
  }

  return range(count).map((index) => {
    if (to === narrow) return convert(to, shift('>>', laneAt(Math.floor(index / ratio)), index));
    const pieces = range(ratio, index * ratio).map((piece) => shift('<<', convert(to, laneAt(piece)), piece));
    return pieces.reduce((joined, piece) => binary('|', joined, piece));
  });
}
