/** Moves typed data between byte orders, field by field. */
import type { DataType } from '../contract/data-type.js';
import type { ByteOrder } from '../contract/device.js';
import { ArgumentError } from '../errors.js';
import { componentOf, SCALAR_BYTES, strideOf } from './types.js';

export const HOST_ORDER: ByteOrder = new Uint8Array(Uint16Array.of(1).buffer)[0] === 1 ? 'little' : 'big';

function reverseEach(bytes: Uint8Array, begin: number, end: number, width: number): void {
  for (let at = begin; at + width <= end && width > 1; at += width) {
    for (let low = at, high = at + width - 1; low < high; low++, high--) {
      const byte = bytes[low];
      bytes[low] = bytes[high];
      bytes[high] = byte;
    }
  }
}

/** The width of a union's scalars. Nothing tells which member is live, so they must agree. */
function commonWidth(type: DataType, union: DataType): number {
  if (type.kind === 'scalar') return type.size;
  if (type.kind === 'vector') return SCALAR_BYTES[type.component];
  if (type.kind === 'array') return commonWidth(type.element, union);
  const widths = new Set(type.fields.map((field) => commonWidth(field.type, union)));
  if (widths.size === 1) return [...widths][0];
  throw new ArgumentError(`${union.name} has members of several widths, so its byte order cannot be changed`);
}

function swapValue(bytes: Uint8Array, at: number, type: DataType): void {
  if (type.kind === 'struct') {
    for (const field of type.fields) swapValue(bytes, at + field.offset, field.type);
  } else if (type.kind === 'array') {
    for (let i = 0; i < type.length; i++) swapValue(bytes, at + i * type.stride, type.element);
  } else {
    reverseEach(bytes, at, at + type.size, commonWidth(type, type));
  }
}

/** Swaps, in place, every scalar of the elements that `bytes` holds. */
export function swapElements(bytes: Uint8Array, type: DataType): void {
  const component = componentOf(type);
  if (component) {
    reverseEach(bytes, 0, bytes.length, SCALAR_BYTES[component]);
    return;
  }
  const stride = strideOf(type);
  for (let at = 0; at + type.size <= bytes.length; at += stride) swapValue(bytes, at, type);
}

/** Host data as a device of the given order needs it. It is copied only if it must change. */
export function inOrder(bytes: Uint8Array, type: DataType | undefined, order: ByteOrder): Uint8Array {
  if (order === HOST_ORDER || !type) return bytes;
  const copy = bytes.slice();
  swapElements(copy, type);
  return copy;
}
