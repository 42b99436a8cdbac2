/**
 * Arrays as NumPy sees them, with nothing between the items, and their way into and out of a kernel's layout, where
 * triples, matrix columns and struct fields are padded.
 */
import { ArgumentError, arrayOf, type DataType } from '@kernelport/core';
import { alignUp, layOut } from '@kernelport/core/plugin';
import { type Flattened, flatten, product, SCALARS } from './scalars.js';

/** Scalars or structs in row-major order, in the host's byte order. */
export interface NdArray extends Flattened {
  readonly bytes: Uint8Array<ArrayBuffer>;
}

/** One scalar of a type. Its path is made of the names of the fields that lead to it. */
export interface Slot {
  readonly path: string;
  readonly type: Extract<DataType, { kind: 'scalar' }>;
  readonly offset: number;
}

/** A union's bytes are taken as its largest field's. */
function fieldsOf(type: Extract<DataType, { kind: 'struct' | 'union' }>) {
  return type.kind === 'struct' ? type.fields : type.fields.toSorted((a, b) => b.type.size - a.type.size).slice(0, 1);
}

export function slotsOf(type: DataType, path = '', offset = 0): Slot[] {
  if (type.kind === 'scalar') return [{ path, type, offset }];
  if (type.kind === 'vector' || type.kind === 'array') {
    const part = type.kind === 'array' ? type.element : flatten(type).item;
    const stride = type.kind === 'array' ? type.stride : part.size;
    return Array.from({ length: type.length }, (_, i) => slotsOf(part, path, offset + i * stride)).flat();
  }
  return fieldsOf(type).flatMap((field) => slotsOf(field.type, `${path}.${field.name}`, offset + field.offset));
}

export function shapedAs(item: DataType, shape: readonly number[]): DataType {
  return shape.reduceRight((type, length) => arrayOf(type, length), item);
}

/** The same scalars with no padding between them. */
function packed(item: Flattened['item']): Flattened['item'] {
  if (item.kind === 'scalar') return item;
  const members = fieldsOf(item).map(({ name, type }) => {
    const inner = flatten(type);
    return { name, type: shapedAs(packed(inner.item), inner.shape) };
  });
  const { offsets, size } = layOut(
    members.map(({ type }) => ({ size: type.size, alignment: 1 })),
    'opencl-c',
  );
  const fields = members.map((member, i) => ({ ...member, offset: offsets[i] }));
  return { kind: 'struct', name: item.name, fields, size, alignment: 1 };
}

interface Layout {
  readonly slots: readonly Slot[];
  readonly stride: number;
}

function paddedLayout(element: DataType): Layout {
  return { slots: slotsOf(element), stride: alignUp(element.size, element.alignment) };
}

/** How one `element` lies in an array of `item`. */
function denseLayout(element: DataType, item: DataType): Layout {
  const length = product(flatten(element).shape);
  const slots = Array.from({ length }, (_, i) => slotsOf(item, '', i * item.size)).flat();
  return { slots, stride: length * item.size };
}

function rearrange(bytes: Uint8Array<ArrayBuffer>, from: Layout, to: Layout): Uint8Array<ArrayBuffer> {
  if (from.stride === to.stride && from.slots.every(({ offset }, i) => offset === to.slots[i].offset)) return bytes;
  const count = bytes.length / from.stride;
  const result = new Uint8Array(count * to.stride);
  for (const [s, { offset, type }] of from.slots.entries()) {
    for (let i = 0; i < count; i++) {
      const [source, target] = [i * from.stride + offset, i * to.stride + to.slots[s].offset];
      for (let k = 0; k < type.size; k++) result[target + k] = bytes[source + k];
    }
  }
  return result;
}

function dtypeOf(type: DataType): string {
  const { item, shape } = flatten(type);
  const sizes = shape.map((size) => `[${size}]`).join('');
  if (item.kind === 'scalar') return SCALARS[item.name].dtype + sizes;
  return `{${fieldsOf(item)
    .map((field) => `${field.name}: ${dtypeOf(field.type)}`)
    .join(', ')}}${sizes}`;
}

/** The array's bytes as elements of a kernel's type. Its scalars must be the element's own, since nothing is converted. */
export function toElements(array: NdArray, element: DataType): Uint8Array<ArrayBuffer> {
  const { item, shape } = flatten(element);
  const [from, to] = [denseLayout(element, array.item), paddedLayout(element)];
  const signature = ({ slots }: Layout) => slots.map(({ path, type }) => `${path} ${type.name}`).join();
  if (signature(from) !== signature(to)) {
    const remedy = item.kind === 'scalar' ? `. Save the array with .astype('${dtypeOf(item)}')` : '';
    throw new ArgumentError(
      `the file holds ${dtypeOf(array.item)}, but ${element.name} needs ${dtypeOf(item)}${remedy}`,
    );
  }
  const last = array.shape.at(-1);
  const wouldMisalign = shape.at(-1) === 3 && array.shape.length > 1 && last !== 3;
  if (wouldMisalign || product(array.shape) % product(shape) !== 0) {
    throw new ArgumentError(
      `${element.name} needs an array of shape (…, ${shape.join(', ')}); got (${array.shape.join(', ')})`,
    );
  }
  return rearrange(array.bytes, from, to);
}

/** The reverse of `toElements`. */
export function fromElements(bytes: Uint8Array<ArrayBuffer>, element: DataType, shape: readonly number[]): NdArray {
  const item = packed(flatten(element).item);
  return { item, shape, bytes: rearrange(bytes, paddedLayout(element), denseLayout(element, item)) };
}
