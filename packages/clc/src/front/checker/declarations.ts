/** Declarations of variables and typedefs. */
import { SourceError, UnsupportedError } from '../../diagnostics.js';
import { build, type NamedSpace } from '../../ir/index.js';
import type { Token } from '../lexer/token.js';
import type { Declaration, Initializer, NamedDeclarator, Specifiers } from '../parser/syntax.js';
import { altered, type CType } from './c-types.js';
import type { Context, VariableEntity } from './context.js';
import { declareFunction } from './functions.js';
import { checkInitializer, isStatic } from './initializers.js';
import { requestedAlignment } from './layout.js';
import { opaqueOf } from './opaque-types.js';
import { asVector, baseType, deriveType, requireComplete, typeOfValue } from './type-names.js';

export function checkDeclaration(context: Context, { specifiers, declarators }: Declaration): void {
  const { diagnostics } = context;
  const typedefName = specifiers.storage === 'typedef' ? declarators[0]?.name : undefined;
  const base = diagnostics.attempt(
    () => deducedType(context, specifiers, declarators) ?? baseType(context, specifiers, typedefName),
  );
  for (const declarator of declarators) {
    const done = base && diagnostics.attempt(() => checkDeclarator(context, specifiers, base, declarator) ?? true);
    if (done) continue;
    // A constant is declared before its initializer is checked, and would be left without a value.
    if (diagnostics.unsupported && context.scope.names.get(declarator.name.text)?.kind === 'variable') {
      context.scope.names.delete(declarator.name.text);
    }
    context.declareInvalid(declarator.name);
  }
}

/** The type that `__auto_type` stands for. */
function deducedType(
  context: Context,
  { type, qualifiers }: Specifiers,
  declarators: readonly NamedDeclarator[],
): CType | undefined {
  if (type.kind !== 'auto' || declarators.length !== 1) return undefined;
  const [{ derivations, initializer }] = declarators;
  if (derivations.length > 0 || !initializer || initializer.kind === 'list') return undefined;
  return altered(typeOfValue(context, initializer), qualifiers);
}

function checkDeclarator(
  context: Context,
  specifiers: Specifiers,
  base: CType,
  declarator: NamedDeclarator,
): undefined {
  const { name, derivations, initializer } = declarator;
  const isTypedef = specifiers.storage === 'typedef';
  const isFunction = !isTypedef && derivations.at(-1)?.kind === 'function';
  if (initializer && (isTypedef || isFunction))
    throw new SourceError(name, `'${name.text}' cannot have an initializer`);
  if (isFunction) {
    declareFunction(context, specifiers, base, declarator);
    return;
  }
  if (specifiers.isKernel) throw new SourceError(name, 'only a function can be a kernel');
  const type = deriveType(context, asVector(context, base, declarator.attributes), derivations);
  const align = requestedAlignment(context, specifiers.attributes.concat(declarator.attributes)) ?? type.align;
  if (isTypedef) declareTypedef(context, name, altered(type, { align, alias: name.text }));
  else if (specifiers.storage !== 'extern' || initializer)
    declareVariable(context, specifiers, align ? altered(type, { align }) : type, declarator);
}

function declareTypedef(context: Context, name: Token, type: CType): void {
  const earlier = context.scope.names.get(name.text);
  if (earlier?.kind !== 'typedef' || earlier.type.ir !== type.ir) context.declare(name, { kind: 'typedef', type });
}

function spaceOf(
  context: Context,
  specifiers: Specifiers,
  type: CType,
  { name, initializer }: NamedDeclarator,
): NamedSpace {
  // A sampler that outlives a call is constant whether or not it says so.
  const isLasting = !context.current || specifiers.storage === 'static';
  const space = isLasting && opaqueOf(type) ? 'constant' : (type.space ?? 'private');
  const refuse = (reason: string) => new SourceError(name, `'${name.text}' ${reason}`);
  if (space === 'constant') {
    if (!initializer) throw refuse('is in constant memory, so it needs an initializer');
    return space;
  }
  if (space === 'generic') throw refuse('cannot be generic: only a pointer can');
  // The library's functions share memory that belongs to no kernel.
  if (space === 'local' && context.settings.builtinName) return space;
  if (isLasting && context.isVersion2 && (type.space ?? 'global') === 'global') {
    if (type.isConst || context.settings.programVariables) return 'global';
    const reason = 'this device has no program-scope variables that can change: pass a buffer, or make it const';
    throw new UnsupportedError(name, `'${name.text}' would last from launch to launch, and ${reason}`);
  }
  if (!context.current) throw refuse('is outside any function, so it must be in the constant address space');
  if (specifiers.storage === 'static') throw refuse('is static, so it must be in the constant address space');
  if (space === 'global') throw refuse('cannot be in global memory: only a pointer can lead there');
  if (space === 'local' && context.current.entity.definition.role !== 'kernel') {
    throw refuse('is in local memory, so it must be declared in a kernel');
  }
  if (space === 'local' && initializer) throw refuse('is in local memory, so it cannot have an initializer');
  return space;
}

function declareVariable(context: Context, specifiers: Specifiers, type: CType, declarator: NamedDeclarator): void {
  const { name, initializer } = declarator;
  const space = spaceOf(context, specifiers, type, declarator);
  if (!initializer || type.ir.kind !== 'array') requireComplete(type, name, 'a variable');
  const align = type.align && type.align > type.ir.align ? type.align : undefined;
  const isGlobal = space === 'global';
  const variable = {
    name: name.text,
    type: type.ir,
    space: isGlobal ? 'constant' : space,
    align,
    location: name,
  } as const;
  const entity: VariableEntity = { kind: 'variable', type, variable, used: false, isGlobal };
  context.declare(name, entity);
  if (initializer) initialize(context, entity, initializer, name);
  else if (isGlobal) entity.variable.initializer = build.zero(type.ir);
  else if (space === 'private') context.emit({ kind: 'declare', variable, location: name });
}

function initialize(context: Context, entity: VariableEntity, node: Initializer, location: Token): void {
  const { variable } = entity;
  const isUnsized = variable.type.kind === 'array' && variable.type.length === 0;
  const { block, result } = context.capture(() => checkInitializer(context, entity.type, node));
  const value = result.ir;
  const isConstant = variable.space === 'constant';
  if (entity.used && (isUnsized || (isConstant && !build.constantLanes(value)))) {
    throw new SourceError(location, `'${location.text}' cannot be used in its own initializer`);
  }
  entity.type = result.type;
  variable.type = value.type;
  if (
    ((isConstant && !entity.isGlobal) || entity.type.isConst) &&
    !entity.type.isVolatile &&
    build.constantLanes(value)
  )
    entity.known = value;

  if (value.type.kind === 'pointer' && isStatic(value)) context.firstPointers.set(variable, value);

  if (isConstant) {
    if (block.length > 0 || !isStatic(value))
      throw new SourceError(node.token, `the value of '${location.text}' must be constant`);
    variable.initializer = value;
  } else if (entity.used) {
    context.emit({ kind: 'declare', variable, location });
    context.emitAll(block);
    context.emit({ kind: 'assign', place: build.variablePlace(variable, location), value, location });
  } else {
    context.emitAll(block);
    context.emit({ kind: 'declare', variable, value, location });
  }
}
