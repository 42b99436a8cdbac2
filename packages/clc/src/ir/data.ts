/** Constants as the bytes that hold them. */
import { fromHalf, toHalf } from '@kernelport/core';
import type { Constant, Expression } from './expressions.js';
import { lanesOf, type ScalarType } from './types.js';

const ACCESSORS = {
  bool: 'Uint8',
  char: 'Int8',
  uchar: 'Uint8',
  short: 'Int16',
  ushort: 'Uint16',
  int: 'Int32',
  uint: 'Uint32',
  long: 'BigInt64',
  ulong: 'BigUint64',
  half: 'Uint16',
  float: 'Float32',
  double: 'Float64',
} as const;

function writeScalar(view: DataView, offset: number, { type, value }: Constant, littleEndian: boolean): void {
  const stored = type.name === 'half' ? toHalf(value as number) : value;
  view[`set${ACCESSORS[type.name]}`](offset, stored as never, littleEndian);
}

/** The value that a constant's bits have in another type of its size. */
export function reinterpret(constant: Constant, type: ScalarType): number | bigint {
  const view = new DataView(new ArrayBuffer(8));
  writeScalar(view, 0, constant, true);
  const stored = view[`get${ACCESSORS[type.name]}`](0, true);
  return type.name === 'half' ? fromHalf(stored as number) : stored;
}

/** The bytes of a constant variable's initializer. A pointer in it takes the value that `addressOf` gives. */
export function constantBytes(
  initializer: Expression,
  littleEndian: boolean,
  addressOf: (pointer: Expression) => number,
): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(initializer.type.size);
  const view = new DataView(bytes.buffer);

  function write(node: Expression, offset: number): void {
    if (node.kind === 'constant') {
      writeScalar(view, offset, node, littleEndian);
    } else if (node.kind === 'splat') {
      for (let lane = 0; lane < node.type.lanes; lane++) write(node.operand, offset + lane * node.operand.type.size);
    } else if (node.kind === 'construct') {
      const { type } = node;
      let next = 0;
      node.parts.forEach((part, index) => {
        write(part, offset + (type.kind === 'struct' ? type.fields[index].offset : next));
        next += type.kind === 'vector' ? lanesOf(part.type) * type.element.size : part.type.size;
      });
    } else if (node.kind !== 'zero') {
      view.setUint32(offset, addressOf(node), littleEndian);
    }
  }

  write(initializer, 0);
  return bytes;
}
