import type { ByteOrder } from '@kernelport/core/plugin';
import { elementOf, integerOf, lanesOf, type NumericType, vectorOf } from '../../../ir/index.js';
import type { Builder } from '../flat/builder.js';
import type { Value } from '../flat/nodes.js';
import { binary, bitcast, constant, construct, convert, swizzle } from '../flat/values.js';

/** The bytes of a value as another type, as if it had been stored and loaded on a device of that byte order. */
export function reinterpret(builder: Builder, type: NumericType, value: Value, byteOrder: ByteOrder): Value {
  if (lanesOf(type) === lanesOf(value.type)) return bitcast(type, value);
  const from = integerOf(elementOf(value.type).size, 'unsigned');
  const to = integerOf(elementOf(type).size, 'unsigned');
  const source = builder.keep(bitcast(vectorOf(from, lanesOf(value.type)), value));
  const [narrow, wide] = from.size < to.size ? [from, to] : [to, from];
  const ratio = wide.size / narrow.size;

  /** The fourth lane of three is padding. */
  const sourceLane = (index: number) => (index < lanesOf(source.type) ? swizzle(source, [index]) : constant(from, 0));

  /** Where a narrow lane lies within its wide one. */
  function shiftOf(index: number): Value {
    const place = byteOrder === 'little' ? index % ratio : ratio - 1 - (index % ratio);
    return constant(wide, 8 * narrow.size * place);
  }

  function targetLane(index: number): Value {
    if (to.size < from.size) return convert(to, binary('>>', sourceLane(Math.floor(index / ratio)), shiftOf(index)));
    const pieces = Array.from({ length: ratio }, (_, piece) =>
      binary('<<', convert(to, sourceLane(index * ratio + piece)), shiftOf(piece)),
    );
    return pieces.reduce((joined, piece) => binary('|', joined, piece));
  }

  return bitcast(type, construct(Array.from({ length: lanesOf(type) }, (_, index) => targetLane(index))));
}
