/** `vloadn` and `vstoren` as plain accesses, so that they become wide ones where the alignment can be proven. */
import { convert, deref, fieldPlace, offset } from '../../../ir/build.js';
import {
  type Call,
  type Invoke,
  type NumericType,
  type Place,
  type PointerType,
  pointerTo,
  type ScalarType,
  type StructType,
  vectorOf,
} from '../../../ir/index.js';
import { cached } from '../../../transform/nodes.js';

const laneAlignedVectors = new WeakMap<NumericType, StructType>();

/** The vector that a `vloadn` or `vstoren` touches, as the field of a struct that is aligned like one lane. */
export function vectorPlace({ callee, args, location }: Call | Invoke): Place | undefined {
  const lanes = callee.role === 'builtin' && /^v(?:load|store)(2|4|8|16)$/.exec(callee.name)?.[1];
  if (!lanes) return undefined;
  const [index, pointer] = args.slice(-2);
  const { target, space } = pointer.type as PointerType;
  const type = vectorOf(target as ScalarType, Number(lanes));
  const holder = cached(
    laneAlignedVectors,
    type,
    (): StructType => ({
      kind: 'struct',
      name: type.name,
      size: type.size,
      align: target.align,
      union: false,
      fields: [{ name: 'lanes', type, offset: 0 }],
    }),
  );
  return fieldPlace(deref(offset(convert(pointerTo(holder, space), pointer), index), location), 0);
}
