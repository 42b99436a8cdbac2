import { arrayOf, integerOf, type StructType, scalars, type Type } from '../../../../ir/index.js';
import { cached } from '../../../../transform/nodes.js';

const structs = new WeakMap<StructType, StructType>();

/** A type of the same layout that WGSL can hold: a pointer is its address, and a union is its bits. */
export function valueType(type: Type): Type {
  if (type.kind === 'pointer') return scalars.uint;
  if (type.kind === 'array') return arrayOf(valueType(type.element), type.length);
  if (type.kind !== 'struct') return type;
  if (type.union) {
    const chunk = Math.min(type.align, 4);
    return arrayOf(integerOf(chunk, 'unsigned'), type.size / chunk);
  }
  return cached(structs, type, () => ({
    ...type,
    fields: type.fields.map((field) => ({ ...field, type: valueType(field.type) })),
  }));
}
