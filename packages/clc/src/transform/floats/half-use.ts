/** Whether code needs `half` as a type of values. A pointer for `vload_half` or `vstore_half` does not. */
import { type FunctionDefinition, scalars, type Type } from '../../ir/index.js';
import { functionsOf, inventoryOf } from '../inventory.js';

function holdsHalf(type: Type): boolean {
  if (type.kind === 'struct') return type.fields.some((field) => holdsHalf(field.type));
  return type.kind === 'array' || type.kind === 'vector' ? holdsHalf(type.element) : type === scalars.half;
}

export function usesHalf(entry: FunctionDefinition): boolean {
  if (entry.parameters.some(({ type }) => holdsHalf(type))) return true;
  return functionsOf(entry).some((definition) => [...inventoryOf(definition).types].some(holdsHalf));
}
