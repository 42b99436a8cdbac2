/** Enums, and the types of their enumerators. */
import { SourceError } from '../../diagnostics.js';
import { fitValue } from '../../ir/fold.js';
import { build, type ScalarType, scalars } from '../../ir/index.js';
import type { Token } from '../lexer/token.js';
import type { EnumSpecifier } from '../parser/syntax.js';
import type { CType } from './c-types.js';
import type { Context, Entity } from './context.js';
import { integerConstant } from './conversions.js';
import { hasAttribute } from './layout.js';

/** An enum has the first of these types that holds all its values. */
const ENUM_TYPES = [scalars.int, scalars.uint, scalars.ulong, scalars.long];
const PACKED_ENUM_TYPES = [scalars.uchar, scalars.char, scalars.ushort, scalars.short, ...ENUM_TYPES];

function typeHolding(numbers: readonly bigint[], types: readonly ScalarType[], token: Token): ScalarType {
  const found = types.find((type) => numbers.every((number) => BigInt(fitValue(number, type)) === number));
  if (!found) throw new SourceError(token, "no integer type holds this enum's values");
  return found;
}

function enumerator(number: bigint, type: ScalarType): Entity {
  return { kind: 'enumerator', value: build.constant(type, number) };
}

export function enumType(context: Context, { token, tag, members, attributes }: EnumSpecifier): CType {
  if (!members) {
    const known = tag && context.lookUpTag(tag);
    if (known?.ir.kind !== 'scalar') throw new SourceError(tag ?? token, `unknown type 'enum ${tag?.text}'`);
    return known;
  }
  const values = new Map<string, bigint>();
  let next = 0n;
  for (const { name, value } of members) {
    const number = value ? integerConstant(context, value, "an enumerator's value") : next;
    context.declare(name, enumerator(number, typeHolding([number], ENUM_TYPES, name)));
    values.set(name.text, number);
    next = number + 1n;
  }
  const numbers = [...values.values()];
  const ir = typeHolding(numbers, hasAttribute(attributes, 'packed') ? PACKED_ENUM_TYPES : ENUM_TYPES, token);
  // An enumerator that is too large for an int now gets the type of the whole enum.
  for (const [name, number] of values) {
    if (BigInt.asIntN(32, number) !== number) context.scope.names.set(name, enumerator(number, ir));
  }
  const type = { ir, alias: tag && `enum ${tag.text}` };
  if (tag) context.scope.tags.set(tag.text, type);
  return type;
}
