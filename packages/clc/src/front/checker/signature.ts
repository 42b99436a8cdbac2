/** A checked kernel's parameters, as core's contract describes them. */
import {
  alignUp,
  type DataType,
  type Parameter as KernelParameter,
  type KernelSignature,
  type ScalarName,
} from '@kernelport/core/plugin';
import { isNumeric, type ScalarType, type Type } from '../../ir/index.js';
import { type CType, dependsOnAddressWidth, describeType, innerOf, isComplete } from './c-types.js';
import type { FunctionEntity } from './context.js';
import { opaqueOf } from './opaque-types.js';

/** How many times larger a struct may grow when its 32-bit addresses become 64-bit ones, with their padding. */
const ADDRESS_GROWTH = 2;

function scalarName({ name }: ScalarType): ScalarName {
  return name === 'bool' ? 'uchar' : name;
}

function dataType(type: Type): DataType {
  const { name, size, align: alignment } = type;
  switch (type.kind) {
    case 'vector':
      return { kind: 'vector', name, component: scalarName(type.element), length: type.lanes, size, alignment };
    case 'array':
      return {
        kind: 'array',
        name,
        element: dataType(type.element),
        length: type.length,
        stride: type.element.size,
        size,
        alignment,
      };
    case 'struct': {
      const fields = type.fields.map((field) => ({ ...field, type: dataType(field.type) }));
      return { kind: type.union ? 'union' : 'struct', name, fields, size, alignment };
    }
    default:
      return { kind: 'scalar', name: isNumeric(type) ? scalarName(type) : 'uint', size, alignment };
  }
}

/** For a `native` driver, a type whose layout depends on the width of addresses is left unknown. */
export function signatureOf({ definition, parameters }: FunctionEntity, native: boolean): KernelSignature {
  const layoutOf = (type: CType) =>
    isComplete(type.ir) && !(native && dependsOnAddressWidth(type)) ? dataType(type.ir) : undefined;
  let valueBytes = 0;

  const described = parameters.map(({ name, type }, index): KernelParameter => {
    const named = { name: name?.text ?? `arg${index}`, typeName: describeType(type) };
    const opaque = opaqueOf(type);
    if (opaque) return { ...opaque, ...named };
    if (type.ir.kind === 'pointer') {
      if (type.ir.space === 'local') return { kind: 'local', ...named };
      const target = innerOf(type);
      const element = layoutOf(target);
      return {
        kind: 'buffer',
        ...named,
        ...(element && { element }),
        writable: type.ir.space === 'global' && !target.isConst,
      };
    }
    const layout = layoutOf(type);
    const size = layout?.size ?? type.ir.size * ADDRESS_GROWTH;
    const offset = alignUp(valueBytes, type.ir.align);
    valueBytes = offset + size;
    return { kind: 'value', ...named, ...(layout && { type: layout }), offset, size };
  });

  const groupSize = definition.requiredGroupSize;
  return { name: definition.name, parameters: described, valueBytes, ...(groupSize && { groupSize }) };
}
