/** NumPy's descriptions of item types: `'<f4'`, or a list of fields. */
import { endianness } from 'node:os';
import { ArgumentError, type ScalarName, typeOf } from '@kernelport/core';
import { shapedAs } from '../nd-array.js';
import { type Flattened, flatten, product, SCALARS } from '../scalars.js';

const HOST_ORDER = endianness() === 'LE' ? '<' : '>';
const MAX_RECORD_BYTES = 2 ** 16;
const MAX_NESTING = 32;
const MAX_AXES = 64;

const SCALAR_OF = new Map<string, ScalarName>([
  ...Object.entries(SCALARS).map(([name, { code }]) => [code, name as ScalarName] as const),
  ['b1', 'uchar'],
]);
const COMPLEX_PART = new Map([
  ['c8', 'f4'],
  ['c16', 'f8'],
]);

/** An item type, with the shape that it adds: a complex number is a pair. */
export interface Dtype extends Flattened {
  /** For each scalar of one `item`, whether its bytes are in the opposite order to the host's. */
  readonly swapped: readonly boolean[];
}

function parseScalar(descr: string): Dtype {
  const [, order, code] = /^([<>|=]?)(.*)$/s.exec(descr) ?? [];
  const scalar = SCALAR_OF.get(COMPLEX_PART.get(code) ?? code);
  if (!scalar) throw new ArgumentError(`its dtype is "${descr}", which is not a kind of number that kernels have`);
  const swapped = [/[<>]/.test(order) && order !== HOST_ORDER];
  return { ...flatten(typeOf(scalar)), shape: COMPLEX_PART.has(code) ? [2] : [], swapped };
}

export function isShape(value: unknown): value is number[] {
  return (
    Array.isArray(value) && value.length <= MAX_AXES && value.every((size) => Number.isSafeInteger(size) && size >= 0)
  );
}

export function parseDtype(descr: unknown, depth = 0): Dtype {
  if (typeof descr === 'string') return parseScalar(descr);
  if (!Array.isArray(descr) || depth > MAX_NESTING) throw new ArgumentError('its dtype is damaged');
  const fields = [];
  let swapped: boolean[] = [];
  let size = 0;
  for (const entry of descr) {
    const [name, inner, shape = []] = Array.isArray(entry) ? entry : [];
    const padding = name === '' && /^\|V(\d+)$/.exec(inner);
    if (padding) {
      size += Number(padding[1]);
      continue;
    }
    if (!isShape(shape)) throw new ArgumentError('its dtype is damaged');
    const field = parseDtype(inner, depth + 1);
    const length = product([...shape, ...field.shape]);
    if (size + length * field.item.size > MAX_RECORD_BYTES) {
      throw new ArgumentError(`its records are longer than the limit of ${MAX_RECORD_BYTES} bytes`);
    }
    fields.push({ name: String(name), type: shapedAs(field.item, [...shape, ...field.shape]), offset: size });
    swapped = swapped.concat(...Array(length).fill(field.swapped));
    size += length * field.item.size;
  }
  if (fields.length === 0) throw new ArgumentError('its records have no fields');
  return { item: { kind: 'struct', name: 'record', fields, size, alignment: 1 }, shape: [], swapped };
}

export function formatShape(shape: readonly number[]): string {
  return `(${shape.join(', ')}${shape.length === 1 ? ',' : ''})`;
}

/** Describes an item that has no padding, in the host's byte order. */
export function formatDtype(item: Flattened['item']): string {
  if (item.kind === 'scalar') return `'${item.size === 1 ? '|' : HOST_ORDER}${SCALARS[item.name].code}'`;
  const entries = item.fields.map(({ name, type }) => {
    const { item, shape } = flatten(type);
    return `('${name}', ${formatDtype(item)}${shape.length > 0 ? `, ${formatShape(shape)}` : ''})`;
  });
  return `[${entries.join(', ')}]`;
}
