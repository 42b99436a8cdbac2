/** From specifiers and declarators to types. */
import { SourceError, UnsupportedError } from '../../diagnostics.js';
import {
  elementOf,
  lanesOf,
  type NumericType,
  type StructType,
  scalars,
  vectorLanes,
  vectorOf,
  voidType,
} from '../../ir/index.js';
import type { Token } from '../lexer/token.js';
import { imageTypeNames, makesVector, unsupportedTypeNames, version2Types } from '../parser/keywords.js';
import type {
  Attribute,
  Declaration,
  Derivation,
  ExpressionNode,
  Qualifiers,
  Specifiers,
  StaticAssertion,
  StructSpecifier,
  TypeName,
  TypeSpecifier,
} from '../parser/syntax.js';
import {
  abandonedTypes,
  altered,
  arrayType,
  type CType,
  describeType,
  incompleteTypeError,
  isComplete,
  membersOf,
  pointerType,
} from './c-types.js';
import type { Context } from './context.js';
import { integerConstant } from './conversions.js';
import { enumType } from './enums.js';
import { checkExtent, layOut, type Member } from './layout.js';
import { opaqueOf, opaqueType, rejectOpaque, withAccess } from './opaque-types.js';

export const BLOCKS_UNSUPPORTED = 'blocks are not supported on this device';

const NUMERIC_TYPES = new Map(
  Object.values(scalars)
    .flatMap((element) =>
      element === scalars.bool ? [] : [1, ...vectorLanes].map((lanes) => vectorOf(element, lanes)),
    )
    .map((type): [string, NumericType] => [type.name, type]),
);

const OTHER_TYPES = new Map<string, CType>([
  ['void', { ir: voidType }],
  ['bool', { ir: scalars.bool }],
  ['cl_mem_fence_flags', { ir: scalars.uint }],
  ['event_t', { ir: scalars.uint, alias: 'event_t', special: 'event' }],
  ...['size_t', 'uintptr_t', 'ptrdiff_t', 'intptr_t'].map((alias, index): [string, CType] => [
    alias,
    { ir: index < 2 ? scalars.uint : scalars.int, alias, special: 'address' },
  ]),
]);

/** The scalar or vector type of this name on the target, if it names one. */
export function numericType(context: Context, name: string, token: Token): NumericType | undefined {
  const type = NUMERIC_TYPES.get(name);
  if (!type || elementOf(type) !== scalars.double) return type;
  const { fp64 } = context.settings;
  if (fp64 === 'none') throw new UnsupportedError(token, `'${name}' is not supported on this device`);
  return fp64 === 'narrow' ? vectorOf(scalars.float, lanesOf(type)) : type;
}

function predeclaredType(context: Context, name: string, token: Token): CType {
  const held = version2Types.get(name);
  if (held) return altered(predeclaredType(context, held, token), { alias: name });
  if (name === 'pipe' || unsupportedTypeNames.includes(name)) {
    const feature = name === 'pipe' || name === 'reserve_id_t' ? 'pipes are' : 'device-side enqueue is';
    throw new UnsupportedError(token, `'${name}' cannot be used: ${feature} not supported on this device`);
  }
  const numeric = numericType(context, name, token);
  const plain = numeric ? { ir: numeric } : OTHER_TYPES.get(name);
  if (plain) return plain;
  if (!imageTypeNames.includes(name)) throw new UnsupportedError(token, `'${name}' is not supported on this device`);
  // Nothing can be assigned to an image or a sampler.
  const type = { ir: opaqueType(name), isConst: true };
  if (opaqueOf(type)?.kind === 'unsupported' && !context.settings.reflecting) {
    throw new UnsupportedError(token, `depth and multisample images ('${name}') are not supported: use a plain image`);
  }
  return type;
}

function qualify(type: CType, qualifiers: Qualifiers, token: Token): CType {
  if (qualifiers.space && type.space && qualifiers.space !== type.space) {
    throw new SourceError(token, `a type cannot be both ${type.space} and ${qualifiers.space}`);
  }
  return qualifiers.space || qualifiers.isConst || qualifiers.isVolatile ? altered(type, qualifiers) : type;
}

/** A struct without a tag takes `name`, the typedef that it is declared for. */
export function baseType(context: Context, specifiers: Specifiers, name?: Token): CType {
  const { qualifiers } = specifiers;
  const type = asVector(context, specifiedType(context, specifiers.type, name), specifiers.attributes);
  return qualify(qualifiers.access ? withAccess(type, qualifiers.access) : type, qualifiers, specifiers.type.token);
}

/** Applies an `ext_vector_type` or `vector_size` attribute, if there is one. */
export function asVector(context: Context, type: CType, attributes: readonly Attribute[]): CType {
  const attribute = attributes.find(makesVector);
  if (!attribute) return type;
  const { token, name, args } = attribute;
  const element = type.ir;
  if (element.kind !== 'scalar' || element === scalars.bool || args.length !== 1) {
    throw new SourceError(token, `'${name}' takes one number, and goes with an integer or floating-point type`);
  }
  const lanes =
    Number(integerConstant(context, args[0], `the number in '${name}'`)) / (name === 'vector_size' ? element.size : 1);
  if (!vectorLanes.includes(lanes)) {
    throw new UnsupportedError(token, `this '${name}' gives ${lanes} components, and a vector has 2, 3, 4, 8 or 16`);
  }
  return altered(type, { ir: vectorOf(element, lanes), alias: undefined });
}

export function checkStaticAssertion(context: Context, { token, condition, message }: StaticAssertion): void {
  if (integerConstant(context, condition, 'a static assertion') === 0n) {
    throw new SourceError(token, `static assertion failed${message && `: ${message}`}`);
  }
}

function specifiedType(context: Context, node: TypeSpecifier, name?: Token): CType {
  switch (node.kind) {
    case 'builtin':
      return predeclaredType(context, node.name, node.token);
    case 'typedef': {
      const entity = context.lookUp(node.token);
      return entity?.kind === 'typedef' ? entity.type : predeclaredType(context, node.token.text, node.token);
    }
    case 'struct':
      return structType(context, node, name);
    case 'enum':
      return enumType(context, node);
    case 'auto':
      throw new SourceError(node.token, "'__auto_type' needs a plain name and a value");
    case 'typeof':
      return typeOfSubject(context, node.subject);
  }
}

/** The type that `sizeof` or `typeof` is applied to. An expression is not evaluated. */
export function typeOfSubject(context: Context, subject: ExpressionNode | TypeName): CType {
  if (subject.kind === 'type') return resolveTypeName(context, subject);
  return altered(context.capture(() => context.operand(subject)).result.type, { space: undefined });
}

/** The type of an expression's value, which has no qualifiers. The expression is not evaluated. */
export function typeOfValue(context: Context, node: ExpressionNode): CType {
  const { type } = context.capture(() => context.value(node)).result;
  return altered(type, { space: undefined, isConst: false, isVolatile: false });
}

export function resolveTypeName(context: Context, { specifiers, declarator }: TypeName): CType {
  const base = asVector(context, baseType(context, specifiers), declarator.attributes);
  return deriveType(context, base, declarator.derivations);
}

export function deriveType(context: Context, base: CType, derivations: readonly Derivation[]): CType {
  const block = derivations.find(({ token }) => token.text === '^');
  if (block) throw new UnsupportedError(block.token, BLOCKS_UNSUPPORTED);
  return derivations.reduce((type, derivation) => {
    const { token } = derivation;
    if (derivation.kind === 'function') throw new SourceError(token, 'OpenCL C has no function pointers');
    rejectOpaque(type, token, derivation.kind === 'pointer' ? "a pointer's target" : 'an array element');
    const derived =
      derivation.kind === 'pointer'
        ? qualify(pointerType(type, type.space ?? context.defaultSpace), derivation.qualifiers, token)
        : arrayType(requireComplete(type, token, 'an array element'), arrayLength(context, derivation.length));
    checkExtent(derived.ir, token);
    return derived;
  }, base);
}

function arrayLength(context: Context, node: ExpressionNode | undefined): number {
  if (!node) return 0;
  const length = integerConstant(context, node, 'OpenCL C has no variable-length arrays: a length');
  if (length < 1n) {
    const Refusal = length === 0n ? UnsupportedError : SourceError;
    throw new Refusal(node.token, `an array's length must be at least 1, not ${length}`);
  }
  return Number(length);
}

export function requireComplete(type: CType, token: Token, what: string): CType {
  if (isComplete(type.ir)) return type;
  throw incompleteTypeError(
    type.ir,
    token,
    `${what} cannot have the incomplete type '${describeType(type).replace('[0]', '[]')}'`,
  );
}

function structType(context: Context, node: StructSpecifier, name?: Token): CType {
  const { token, tag, members } = node;
  const union = token.text === 'union';
  const known = tag && (members ? context.scope.tags.get(tag.text) : context.lookUpTag(tag));
  if (known && (known.ir.kind !== 'struct' || known.ir.union !== union)) {
    throw new SourceError(tag, `'${tag.text}' was not declared as a ${token.text}`);
  }
  const struct = (known?.ir ?? {
    kind: 'struct',
    name: (tag ?? name)?.text ?? 'anonymous',
    union,
    fields: [],
    size: 1,
    align: 1,
  }) as StructType;
  const type = known ?? { ir: struct, alias: tag && `${token.text} ${tag.text}` };
  if (tag && !known) context.scope.tags.set(tag.text, type);
  try {
    if (members) defineStruct(context, type, node);
  } catch (error) {
    abandonedTypes.set(struct, error);
    throw error;
  }
  return type;
}

function defineStruct(context: Context, type: CType, node: StructSpecifier): void {
  const { token, tag, members = [] } = node;
  const struct = type.ir as StructType;
  const resolved = members.flatMap((member) => {
    if (member.kind === 'declaration') return resolveMembers(context, member);
    checkStaticAssertion(context, member);
    return [];
  });
  if (membersOf.has(struct)) throw new SourceError(tag ?? token, `'${describeType(type)}' is already defined`);
  if (resolved.length === 0) throw new UnsupportedError(token, `a ${token.text} needs at least one member`);
  const names = new Set<string>();
  for (const member of resolved) {
    if (names.has(member.name)) throw new SourceError(member.token, `the member '${member.name}' is declared twice`);
    names.add(member.name);
  }
  layOut(context, struct, resolved, node);
}

/** The start of the field name of a struct or union that is a member without a name. */
export const UNNAMED_MEMBER = '__unnamed';

function resolveMembers(
  context: Context,
  { token, specifiers, declarators }: Declaration,
): (Member & { token: Token })[] {
  const base = baseType(context, specifiers);
  if (declarators.length === 0 && specifiers.type.kind === 'struct' && !specifiers.type.tag) {
    return [
      { token, name: `${UNNAMED_MEMBER}${context.unnamedMembers++}`, type: base, attributes: specifiers.attributes },
    ];
  }
  return declarators.map(({ name, derivations, attributes }) => {
    const type = deriveType(context, asVector(context, base, attributes), derivations);
    if (type.ir.kind === 'array' && type.ir.length === 0)
      throw new UnsupportedError(name, 'OpenCL C has no flexible array members');
    requireComplete(type, name, 'a member');
    rejectOpaque(type, name, 'a member');
    if (type.space) throw new SourceError(name, 'a member cannot have an address space of its own');
    return { token: name, name: name.text, type, attributes: [...specifiers.attributes, ...attributes] };
  });
}
