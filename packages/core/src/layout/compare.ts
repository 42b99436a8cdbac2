/** Whether data of one type can stand for another, and if not, why. */
import type { DataType, ScalarName, StructType } from '../contract/data-type.js';
import { componentOf, strideOf } from './types.js';

/** Whether a type is a scalar, or has it anywhere inside. */
export function holds(type: DataType, scalar: ScalarName): boolean {
  if (type.kind === 'scalar') return type.name === scalar;
  if (type.kind === 'vector') return type.component === scalar;
  return type.kind === 'array' ? holds(type.element, scalar) : type.fields.some((field) => holds(field.type, scalar));
}

/**
 * The first way in which two types do not put the same scalars at the same places, if there is one. Fields may have
 * other names, but not one another's.
 */
export function layoutDifference(given: DataType, wanted: DataType, path = ''): string | undefined {
  if (given === wanted) return undefined;
  const subject = path || 'an element';
  if ('fields' in given && 'fields' in wanted && given.kind === wanted.kind) {
    const sizes = given.size === wanted.size ? undefined : `${subject} has ${given.size} bytes, not ${wanted.size}`;
    return fieldDifference(given, wanted, path) ?? sizes;
  }
  if (given.kind === 'array' && wanted.kind === 'array' && given.length === wanted.length) {
    const strides =
      given.stride === wanted.stride ? undefined : `${subject} has a stride of ${given.stride}, not ${wanted.stride}`;
    return layoutDifference(given.element, wanted.element, `${path}[0]`) ?? strides;
  }
  if (given.kind === 'scalar' && wanted.kind === 'scalar' && given.name === wanted.name) return undefined;
  const areVectors = given.kind === 'vector' && wanted.kind === 'vector';
  if (areVectors && given.component === wanted.component && given.length === wanted.length) return undefined;
  return `${subject} is ${given.name}, not ${wanted.name}`;
}

function fieldDifference(given: StructType, wanted: StructType, path: string): string | undefined {
  if (given.fields.length !== wanted.fields.length) {
    return `${path || 'an element'} has ${given.fields.length} fields, not ${wanted.fields.length}`;
  }
  for (const [i, { name, type, offset }] of given.fields.entries()) {
    const other = wanted.fields[i];
    const place = name === other.name ? other : (wanted.fields.find((field) => field.name === name) ?? other);
    const subject = `${path}.${name}`;
    if (offset !== place.offset) return `${subject} is at byte ${offset}, not ${place.offset}`;
    const inside = layoutDifference(type, other.type, subject);
    if (inside) return inside;
  }
  return undefined;
}

/**
 * Whether a buffer of `given` can feed a parameter of `element`. Besides the element's own layout, that allows its bare
 * components, and, where the parameter is an array of `fixedBytes`, that whole array.
 */
export function suitsBuffer(given: DataType, element: DataType, fixedBytes: number): boolean {
  if (given.kind === 'scalar') return given.name === componentOf(element);
  const isWhole = given.kind === 'array' && given.size === fixedBytes && given.stride === strideOf(element);
  return !layoutDifference(given, element) || (isWhole && !layoutDifference(given.element, element));
}

/** Whether numbers of a wider floating type were given for halves. */
export function isNarrowedToHalf(given: ScalarName | undefined, wanted: DataType): boolean {
  return (given === 'float' || given === 'double') && componentOf(wanted) === 'half';
}

export const HALF_CONVERSION =
  'Convert the numbers with Uint16Array.from(array, toHalf), or Float16Array.from(array) where the runtime has it';

/** The end of a message that refuses `given` in place of `wanted`. */
export function remedyFor(given: DataType, wanted: DataType): string {
  const [from, to] = [componentOf(given), componentOf(wanted)];
  if (from && to && from !== to) {
    const type = given.kind === 'vector' ? given.name.replace(from, to) : to;
    const onHost = isNarrowedToHalf(from, wanted)
      ? `${HALF_CONVERSION}, and give them to createBuffer('half', …). `
      : '';
    return `${onHost}map({ x }, 'x', { type: '${type}' }), from @kernelport/algorithms, converts a buffer on its device`;
  }
  if (given.kind !== 'struct' || wanted.kind !== 'struct') return 'buffer.as(type) sees the same bytes as another type';
  return (
    `There, ${layoutDifference(given, wanted)}. Check the fields' order and the layout rules given to structOf, ` +
    "or the defines that a kernel module was made with; or take the type from the kernel's parameters"
  );
}
