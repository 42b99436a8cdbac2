/** Expressions that name an object or a part of one: `*`, `&`, `[]`, members and swizzles. */
import { SourceError } from '../../diagnostics.js';
import {
  build,
  type Place,
  pointerTo,
  type StructType,
  type VectorType,
  vectorLanes,
  vectorOf,
} from '../../ir/index.js';
import type { Token } from '../lexer/token.js';
import type { IndexNode, MemberNode } from '../parser/syntax.js';
import {
  altered,
  type CType,
  describeType,
  innerOf,
  isInteger,
  membersOf,
  type Operand,
  partOf,
  plainValue,
  pointerType,
  type Reference,
  type Value,
} from './c-types.js';
import type { Context } from './context.js';
import { readLanes, toIndex, toValue } from './conversions.js';
import { checkExtent } from './layout.js';
import { requireComplete, UNNAMED_MEMBER } from './type-names.js';

export function dereference({ type, ir }: Value, token: Token): Reference {
  if (ir.type.kind !== 'pointer') throw new SourceError(token, `expected a pointer, found '${describeType(type)}'`);
  const target = innerOf(type);
  return { type: target, place: build.deref(ir, token, Boolean(target.isVolatile) && ir.type.space !== 'private') };
}

export function addressOf(operand: Operand, token: Token): Value {
  if ('ir' in operand) throw new SourceError(token, "'&' needs an object, not a temporary value");
  const { type, place, lanes } = operand;
  if (lanes || place.kind === 'lane') throw new SourceError(token, "cannot take the address of a vector's component");
  const pointer = pointerType(type, place.space);
  checkExtent(pointer.ir, token);
  return { type: pointer, ir: build.address(place) };
}

/** Puts a value in a temporary, so that its parts can be named. They cannot be assigned to. */
function materialize(context: Context, operand: Operand, token: Token): Reference {
  if ('place' in operand && !operand.lanes) return operand;
  const { type, ir } = toValue(operand, token);
  const place = ir.kind === 'load' ? ir.place : context.temporary('value', ir.type, token, ir);
  return { type: altered(type, { isConst: true }), place };
}

export function checkIndex(context: Context, node: IndexNode): Operand {
  const { token } = node;
  const left = context.operand(node.base);
  const right = context.operand(node.index);
  // C also lets the index come first.
  const base = right.type.inner && isInteger(left.type.ir) ? right : left;
  const position = base === left ? right : left;
  const type = base.type.ir;
  if (type.kind !== 'array' && type.kind !== 'pointer' && type.kind !== 'vector') {
    throw new SourceError(token, `'${describeType(base.type)}' is not an array, a pointer or a vector`);
  }
  const index = toIndex(
    'ir' in position ? position : context.limitHeight(toValue(position, token), token),
    node.index.token,
  );
  const known = index.kind === 'constant' ? Number(index.value) : undefined;

  if (type.kind === 'vector') {
    if (known !== undefined && known >= 0 && known < type.lanes) return selectLanes(base, [known]);
    if (known !== undefined) throw new SourceError(token, `'${type.name}' has no component ${known}`);
    const vector = materialize(context, base, token);
    const lanes = pointerType(partOf(vector.type, { ir: type.element }), vector.place.space);
    const first = build.convert(pointerTo(type.element, vector.place.space), build.address(vector.place));
    return dereference({ type: lanes, ir: build.offset(first, index) }, token);
  }
  if (type.kind === 'array' && 'place' in base && type.length > 0) {
    if (known !== undefined && (known < 0 || known > type.length)) {
      context.diagnostics.warning(token, `index ${known} is outside '${type.name}'`);
    }
    return { type: innerOf(base.type), place: build.indexPlace(base.place, index, token) };
  }
  const pointer = toValue(base, token);
  requireComplete(innerOf(pointer.type), token, 'an element');
  return dereference({ type: pointer.type, ir: build.offset(pointer.ir, index) }, token);
}

export function checkMember(context: Context, node: MemberNode): Operand {
  const { token } = node;
  const base = node.arrow ? dereference(context.value(node.base), token) : context.operand(node.base);
  const type = base.type.ir;
  if (type.kind === 'vector') return selectLanes(base, parseSwizzle(token, type));
  if (type.kind === 'struct') requireComplete(base.type, token, 'an object with members');
  const path = type.kind === 'struct' ? findMember(type, token.text) : undefined;
  if (!path) {
    const hint = type.kind === 'pointer' ? ": use '->' on a pointer" : '';
    throw new SourceError(token, `'${describeType(base.type)}' has no member '${token.text}'${hint}`);
  }
  return path.reduce(memberOf, materialize(context, base, token));
}

function memberOf({ type, place }: { type: CType; place: Place }, field: number): Reference {
  const members = membersOf.get(type.ir) as readonly CType[];
  return { type: partOf(type, members[field]), place: build.fieldPlace(place, field) };
}

const memberPaths = new WeakMap<StructType, Map<string, readonly number[]>>();

/** The fields that lead to a member: several, if it is inside a member without a name. */
export function findMember(type: StructType, name: string): readonly number[] | undefined {
  return membersOf.has(type) ? pathsIn(type).get(name) : undefined;
}

function pathsIn(type: StructType): Map<string, readonly number[]> {
  const known = memberPaths.get(type);
  if (known) return known;
  const paths = new Map<string, readonly number[]>();
  type.fields.forEach((field, index) => {
    paths.set(field.name, [index]);
    if (!field.name.startsWith(UNNAMED_MEMBER) || field.type.kind !== 'struct') return;
    for (const [name, path] of pathsIn(field.type)) paths.set(name, [index, ...path]);
  });
  memberPaths.set(type, paths);
  return paths;
}

function parseSwizzle(token: Token, type: VectorType): number[] {
  const { text } = token;
  const length = Math.ceil(type.lanes / 2);
  if (text === 'lo') return Array.from({ length }, (_, i) => i);
  if (text === 'hi') return Array.from({ length }, (_, i) => length + i);
  if (text === 'even') return Array.from({ length }, (_, i) => 2 * i);
  if (text === 'odd') return Array.from({ length }, (_, i) => 2 * i + 1);

  const alphabet = /^[rgba]/.test(text) ? 'rgba' : 'xyzw';
  const lanes = /^s./i.test(text)
    ? [...text.slice(1)].map((digit) => Number.parseInt(digit, 16))
    : [...text].map((letter) => alphabet.indexOf(letter));
  if (!lanes.every((lane) => lane >= 0 && lane < type.lanes)) {
    throw new SourceError(token, `'${type.name}' has no component '${text}'`);
  }
  if (lanes.length > 1 && !vectorLanes.includes(lanes.length)) {
    throw new SourceError(token, `'${text}' has ${lanes.length} components, and a vector has 2, 3, 4, 8 or 16`);
  }
  return lanes;
}

function selectLanes(base: Operand, chosen: readonly number[]): Operand {
  if ('ir' in base) return plainValue(readLanes(base.ir, chosen));
  const { place, known } = base;
  const vector = place.type as VectorType;
  const lanes = chosen.map((lane) => (base.lanes ? (base.lanes[lane] ?? base.lanes[0]) : lane));
  const type = partOf(base.type, { ir: vectorOf(vector.element, lanes.length) });
  if (lanes.length > 1 || lanes[0] >= vector.lanes) return { type, place, lanes, known };
  return { type, place: build.lanePlace(place, lanes[0]), known: known && readLanes(known, lanes) };
}
