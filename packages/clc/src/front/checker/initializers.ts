/** Initializers: braces, designators, elided braces and strings, and vector literals. */
import { SourceError } from '../../diagnostics.js';
import { build, type Expression, lanesOf, type Place, scalars, type Type, type VectorType } from '../../ir/index.js';
import { limits } from '../../limits.js';
import { quotedBytes } from '../lexer/literals.js';
import type { Token } from '../lexer/token.js';
import type { Designator, ExpressionNode, Initializer, InitializerList, StringNode } from '../parser/syntax.js';
import { findMember } from './access.js';
import { arrayType, type CType, describeType, innerOf, membersOf, type Value } from './c-types.js';
import type { Context } from './context.js';
import { convertImplicitly, integerRange } from './conversions.js';
import { checkExtent } from './layout.js';

/** An object being initialized: as a whole, or part by part. What has neither is zero. */
interface Slot {
  readonly type: CType;
  whole?: Expression;
  parts: (Slot | undefined)[];
}

/** The next part of `slot` to be initialized. */
interface Position {
  slot: Slot;
  index: number;
  /** Where a range that starts at `index` ends. */
  readonly last?: number;
}

function isAggregate(type: Type): boolean {
  return type.kind === 'array' || type.kind === 'struct';
}

function isCharArray(type: Type): boolean {
  return type.kind === 'array' && (type.element === scalars.char || type.element === scalars.uchar);
}

/** Checks an initializer. Its type is the declared one, with the length filled in for `[]`. */
export function checkInitializer(context: Context, type: CType, node: Initializer): Value {
  const slot: Slot = { type, parts: [] };
  fillSlot(context, slot, node);
  if (type.ir.kind !== 'array' || type.ir.length > 0) return { type, ir: valueIn(slot, type.ir) };
  if (slot.parts.length === 0) throw new SourceError(node.token, 'an array needs at least one element');
  const sized = { ...type, ir: arrayType(innerOf(type), slot.parts.length).ir };
  checkExtent(sized.ir, node.token);
  return { type: sized, ir: valueIn(slot, sized.ir) };
}

function valueIn(slot: Slot | undefined, type: Type): Expression {
  if (slot?.whole) return slot.whole;
  if (!slot || slot.parts.length === 0) return build.zero(type);
  let parts: Expression[];
  if (type.kind === 'array') {
    const zero = build.zero(type.element);
    parts = Array.from(slot.parts, (part) => (part ? valueIn(part, type.element) : zero));
  } else {
    const fields = type.kind === 'struct' ? type.fields : [];
    const all = fields.map((field, index) => valueIn(slot.parts[index], field.type));
    parts = type.kind === 'struct' && type.union ? [all[slot.parts.length - 1]] : all;
  }
  const isZero = (part: Expression) =>
    part.kind === 'zero' || (part.kind === 'constant' && Object.is(Number(part.value), 0));
  return parts.every(isZero) ? build.zero(type) : { kind: 'construct', type, parts };
}

function fillSlot(context: Context, slot: Slot, node: Initializer): void {
  const { type } = slot;
  const only = node.kind === 'list' && node.items.length === 1 && node.items[0].designators.length === 0;
  const inner = only ? node.items[0].value : node;
  slot.whole = undefined;
  slot.parts = [];
  if (inner.kind === 'string' && isCharArray(type.ir)) {
    fillString(slot, inner);
  } else if (node.kind !== 'list') {
    slot.whole = convertImplicitly(context, context.value(node), type, node.token);
  } else if (isAggregate(type.ir)) {
    fillAggregate(context, slot, node);
  } else if (node.items.length === 0) {
    slot.whole = build.zero(type.ir);
  } else if (type.ir.kind === 'vector') {
    slot.whole = vectorFromList(context, type.ir, node);
  } else if (only) {
    fillSlot(context, slot, inner);
  } else {
    throw new SourceError(node.token, `'${describeType(type)}' takes one value`);
  }
}

function fillString(slot: Slot, node: StringNode): void {
  const bytes = node.pieces.flatMap(quotedBytes);
  const room = capacity(slot);
  if (bytes.length > room)
    throw new SourceError(node.token, `this string does not fit in '${describeType(slot.type)}'`);
  if (bytes.length < room) bytes.push(0);
  const type = innerOf(slot.type);
  const element = type.ir === scalars.char ? scalars.char : scalars.uchar;
  slot.parts = bytes.map((byte) => ({ type, whole: build.constant(element, byte), parts: [] }));
}

function capacity({ type: { ir } }: Slot): number {
  if (ir.kind === 'array') return Math.min(ir.length || limits.initializerLength, limits.initializerLength);
  return ir.kind === 'struct' ? ir.fields.length : 0;
}

function partAt(context: Context, { slot, index }: Position, token: Token): Slot {
  const { ir } = slot.type;
  if (slot.whole)
    throw new SourceError(token, 'a part of an object that is initialized as a whole cannot be given again');
  if (ir.kind === 'struct' && ir.union && !slot.parts[index]) slot.parts = [];
  // A far designator costs as much as the elements before it.
  countElements(context, Math.max(index + 1 - slot.parts.length, 0), token);
  slot.parts[index] ??= { type: membersOf.get(ir)?.[index] ?? innerOf(slot.type), parts: [] };
  return slot.parts[index];
}

function fillAggregate(context: Context, root: Slot, list: InitializerList): void {
  let path: Position[] = [{ slot: root, index: 0 }];
  for (const { designators, value } of list.items) {
    if (designators.length > 0) path = designate(context, root, designators);
    if (path.length === 0) {
      const limit = capacity(root) === limits.initializerLength ? ` (the limit is ${limits.initializerLength})` : '';
      throw new SourceError(value.token, `too many values for '${describeType(root.type)}'${limit}`);
    }
    fillNext(context, path, value);
    if (designators.length > 0) repeatOverRanges(context, path, value.token);
    advance(path);
  }
}

/** For GNU's `[first ... last] = value`: copies the part at the end of `path` to its like in each element of the ranges. */
function repeatOverRanges(context: Context, path: readonly Position[], token: Token): void {
  if (path.every(({ last }) => last === undefined)) return;
  const filled = partAt(context, path[path.length - 1], token);
  const visit = (slot: Slot, depth: number): void => {
    if (depth === path.length) {
      Object.assign(slot, copyOf(context, filled, token));
      return;
    }
    const { index: first, last = first } = path[depth];
    for (let index = first; index <= last; index++) visit(partAt(context, { slot, index }, token), depth + 1);
  };
  visit(path[0].slot, 0);
  // What follows goes on from the last element of each range.
  path.forEach((position, depth) => {
    position.index = position.last ?? position.index;
    if (depth > 0) position.slot = partAt(context, path[depth - 1], token);
  });
}

function copyOf(context: Context, { type, whole, parts }: Slot, token: Token): Slot {
  countElements(context, 1, token);
  return { type, whole, parts: parts.map((part) => part && copyOf(context, part, token)) };
}

function countElements(context: Context, count: number, token: Token): void {
  context.initializedElements += count;
  if (context.initializedElements > limits.tokens) {
    context.diagnostics.fatal(token, `the initializers reach more than ${limits.tokens} elements in all`);
  }
}

/** Initializes the next part. Without braces of its own, a value goes to the first thing inside that it can initialize. */
function fillNext(context: Context, path: Position[], node: Initializer): void {
  const value = node.kind === 'list' || node.kind === 'string' ? undefined : context.value(node);
  for (;;) {
    const slot = partAt(context, path[path.length - 1], node.token);
    const type = slot.type.ir;
    const takesWhole = node.kind === 'list' || (node.kind === 'string' ? isCharArray(type) : value?.ir.type === type);
    if (isAggregate(type) && !takesWhole) {
      path.push({ slot, index: 0 });
    } else {
      if (value) slot.whole = convertImplicitly(context, value, slot.type, node.token);
      else fillSlot(context, slot, node);
      return;
    }
  }
}

function advance(path: Position[]): void {
  for (let position = path.at(-1); position; position = path.at(-1)) {
    const { ir } = position.slot.type;
    if (++position.index < capacity(position.slot) && !(ir.kind === 'struct' && ir.union)) return;
    path.pop();
  }
}

function designate(context: Context, root: Slot, designators: readonly Designator[]): Position[] {
  const path: Position[] = [];
  for (const designator of designators) {
    const { token } = designator;
    const next = () => (path.length > 0 ? partAt(context, path[path.length - 1], token) : root);
    const slot = next();
    const type = slot.type.ir;
    if (designator.kind === 'field') {
      const fields = type.kind === 'struct' ? findMember(type, token.text) : undefined;
      if (!fields) throw new SourceError(token, `'${describeType(slot.type)}' has no member '${token.text}'`);
      for (const index of fields) path.push({ slot: next(), index });
    } else {
      const [index, last] = integerRange(context, designator.range, 'a designator').map(Number);
      if (last < index) throw new SourceError(token, 'this range is empty');
      if (type.kind !== 'array' || index < 0 || last >= capacity(slot)) {
        throw new SourceError(
          token,
          `cannot initialize element ${index < 0 ? index : last} of '${describeType(slot.type)}'`,
        );
      }
      path.push({ slot, index, last: designator.range.last && last });
    }
  }
  return path;
}

function vectorFromList(context: Context, type: VectorType, list: InitializerList): Expression {
  const parts = list.items.map(({ designators, value }) => {
    if (designators.length > 0 || value.kind === 'list') throw new SourceError(value.token, 'expected a plain value');
    return value;
  });
  const values = parts.map((part) => context.value(part));
  const [{ ir: first }] = values;
  if (values.length === 1 && first.kind === 'constant' && Number(first.value) === 0) return build.zero(type);
  return joinLanes(context, type, values, list.token);
}

/** `(float4)(a, b)`, or `(float4)(x)` for the same value in every lane. */
export function checkVectorLiteral(
  context: Context,
  type: VectorType,
  parts: readonly ExpressionNode[],
  token: Token,
): Expression {
  const values = parts.map((part) => context.value(part));
  if (values.length === 1) return convertImplicitly(context, values[0], { ir: type }, token);
  return joinLanes(context, type, values, token);
}

function joinLanes(context: Context, type: VectorType, values: readonly Value[], token: Token): Expression {
  const parts = values.map((value) => {
    const partType = value.ir.type;
    if (partType.kind === 'vector' && partType.element === type.element) return value.ir;
    return convertImplicitly(context, value, { ir: type.element }, token);
  });
  const lanes = parts.reduce((sum, part) => sum + lanesOf(part.type), 0);
  if (lanes !== type.lanes)
    throw new SourceError(token, `'${type.name}' needs ${type.lanes} components, but got ${lanes}`);
  return parts.length === 1 ? parts[0] : { kind: 'construct', type, parts };
}

/** Whether the value is known before the program runs, as that of a constant variable must be. */
export function isStatic(node: Expression): boolean {
  switch (node.kind) {
    case 'constant':
    case 'zero':
      return true;
    case 'splat':
      return isStatic(node.operand);
    case 'construct':
      return node.parts.every(isStatic);
    case 'address':
      return isStaticPlace(node.place);
    case 'offset':
      return isStatic(node.pointer) && isStatic(node.index);
    default:
      return (
        node.kind === 'convert' &&
        node.type.kind === 'pointer' &&
        node.operand.type.kind === 'pointer' &&
        isStatic(node.operand)
      );
  }
}

function isStaticPlace(place: Place): boolean {
  if (place.kind === 'variable') return place.space === 'constant';
  if (place.kind === 'deref') return isStatic(place.pointer);
  return isStaticPlace(place.base) && (place.kind !== 'index' || isStatic(place.index));
}
