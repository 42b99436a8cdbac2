/** Declarations and definitions of functions, and the rules for kernels and calls. */
import { SourceError, UnsupportedError } from '../../diagnostics.js';
import { build, type FunctionDefinition, scalars, type Variable, voidType } from '../../ir/index.js';
import { limits } from '../../limits.js';
import { loadPart } from '../../parts/load.js';
import type { Token } from '../lexer/token.js';
import type {
  Attribute,
  FunctionNode,
  NamedDeclarator,
  ParameterList,
  Specifiers,
  TypeName,
} from '../parser/syntax.js';
import { endsInJump } from './blocks.js';
import { type CType, describeType, holds, innerOf, pointerType } from './c-types.js';
import type { Context, Entity, FunctionEntity, FunctionState, JumpTargets, Parameter } from './context.js';
import { integerConstant } from './conversions.js';
import { hasAttribute } from './layout.js';
import { opaqueOf, rejectOpaque } from './opaque-types.js';
import { baseType, deriveType, requireComplete, resolveTypeName } from './type-names.js';

/** All are listed, so that the copies for loops and switches add no property. */
const FUNCTION_JUMPS: JumpTargets = {
  canReturn: true,
  canGoTo: true,
  canBreak: false,
  canContinue: false,
  switch: undefined,
};

function resolveParameter(context: Context, node: TypeName): Parameter {
  const { name } = node.declarator;
  const token = name ?? node.token;
  const declared = resolveTypeName(context, node);
  if (declared.ir.kind === 'array')
    return { token, name, type: pointerType(innerOf(declared), declared.space ?? context.defaultSpace) };
  if (declared.space && declared.space !== 'private' && !opaqueOf(declared)) {
    throw new SourceError(
      token,
      `a parameter cannot itself be in ${declared.space} memory: only a pointer can lead there`,
    );
  }
  return { token, name, type: requireComplete(declared, token, 'a parameter') };
}

function checkKernelParameter({ token, type }: Parameter): void {
  const refuse = (reason: string, Refusal = SourceError) =>
    new Refusal(token, `a kernel cannot take '${describeType(type)}': ${reason}`);
  if (type.ir.kind === 'pointer') {
    if (type.ir.space === 'private' || type.ir.space === 'generic')
      throw refuse('a pointer must be global, constant or local');
    // Pointers from the host need shared virtual memory, which other devices have.
    if (type.ir.target.kind === 'pointer')
      throw refuse('the host cannot give a pointer to a pointer', UnsupportedError);
  } else if (type.ir === scalars.bool || type.special === 'address' || type.special === 'event') {
    throw refuse('its size depends on the device, so use a type such as uint');
  } else if (holds(type, (part) => part.ir.kind === 'pointer')) {
    throw refuse('it holds a pointer', UnsupportedError);
  }
}

function requiredGroupSize(
  context: Context,
  attributes: readonly Attribute[],
): FunctionDefinition['requiredGroupSize'] {
  const attribute = attributes.find(({ name }) => name === 'reqd_work_group_size');
  if (!attribute) return undefined;
  const sizes = attribute.args.map((arg) => Number(integerConstant(context, arg, 'a group size')));
  if (sizes.length !== 3 || sizes.some((size) => size < 1 || size >= 2 ** 32)) {
    throw new SourceError(attribute.token, 'reqd_work_group_size takes three sizes, each at least 1');
  }
  return [sizes[0], sizes[1], sizes[2]];
}

/** Declares a function, or finds its earlier declaration. */
export function declareFunction(
  context: Context,
  specifiers: Specifiers,
  base: CType,
  declarator: NamedDeclarator,
): FunctionEntity {
  const { name, derivations } = declarator;
  const attributes = [...specifiers.attributes, ...declarator.attributes];
  const result = rejectOpaque(deriveType(context, base, derivations.slice(0, -1)), name, 'a result');
  const parameters = (derivations.at(-1) as ParameterList).parameters.map((node) => resolveParameter(context, node));
  if (result.ir.kind === 'array') throw new SourceError(name, 'a function cannot return an array');
  if (result.ir !== voidType) requireComplete(result, name, 'a result');
  if (specifiers.isKernel) {
    if (result.ir !== voidType) throw new SourceError(name, 'a kernel must return void');
    for (const parameter of parameters) context.diagnostics.attempt(() => checkKernelParameter(parameter));
  }

  const entity = findOrAdd(
    context,
    name,
    result,
    parameters,
    hasAttribute(attributes, 'overloadable') && !specifiers.isKernel,
  );
  if (!entity.bodyStart) entity.parameters = parameters;
  if (specifiers.isKernel) entity.definition.role = 'kernel';
  entity.definition.asksForInlining ||= hasAttribute(attributes, 'always_inline');
  entity.definition.requiredGroupSize ??= requiredGroupSize(context, attributes);
  const subGroupSize =
    context.settings.subGroups && attributes.find(({ name }) => name.endsWith('_reqd_sub_group_size'));
  if (subGroupSize)
    entity.definition.requiredSubGroupSize = loadPart('groups').requiredSubGroupSize(context, subGroupSize);
  return entity;
}

function findOrAdd(
  context: Context,
  name: Token,
  result: CType,
  parameters: Parameter[],
  overloadable: boolean,
): FunctionEntity {
  const known = context.fileScope.names.get(name.text);
  // One overload that the device cannot have does not stop the others.
  const isFirst = !known || (known.kind === 'invalid' && known.cause && overloadable);
  const group: Entity = isFirst ? { kind: 'functions', overloads: [] } : known;
  if (group.kind === 'invalid') throw group.cause ?? new SourceError(name, '');
  if (group.kind !== 'functions')
    throw new SourceError(name, `'${name.text}' is already declared, and not as a function`);
  context.fileScope.names.set(name.text, group);
  const earlier = group.overloads.find(
    (other) =>
      other.parameters.length === parameters.length &&
      other.parameters.every(({ type }, index) => type.ir === parameters[index].type.ir),
  );
  const conflicts = earlier
    ? earlier.result.ir !== result.ir
    : group.overloads.some((other) => !other.overloadable || !overloadable);
  if (conflicts) throw new SourceError(name, `'${name.text}' was declared before with other types`);
  if (earlier) return earlier;
  if (group.overloads.length >= limits.overloads) {
    throw new SourceError(name, `'${name.text}' has more than ${limits.overloads} overloads`);
  }

  const role = name.text === context.settings.builtinName ? 'builtin' : 'helper';
  const entity = addFunction(context, name, role, { result, overloadable, parameters });
  group.overloads.push(entity);
  return entity;
}

function addFunction(
  context: Context,
  name: Token,
  role: FunctionDefinition['role'],
  type: Pick<FunctionEntity, 'result' | 'overloadable' | 'parameters'>,
): FunctionEntity {
  const entity: FunctionEntity = {
    definition: {
      name: name.text,
      role,
      parameters: [],
      result: type.result.ir,
      body: [],
      pure: false,
      location: name,
    },
    ...type,
    calls: new Map(),
  };
  context.functions.push(entity);
  return entity;
}

/** A kernel whose types this device lacks is added without them, so that it can fail by its name. */
function addUnsupportedKernel(context: Context, name: Token, bodyStart: Token): void {
  const entity = addFunction(context, name, 'kernel', {
    result: { ir: voidType },
    overloadable: false,
    parameters: [],
  });
  entity.bodyStart = bodyStart;
  entity.unsupported = context.diagnostics.unsupported;
}

export function defineFunction(context: Context, { specifiers, declarator, body }: FunctionNode): void {
  const { name } = declarator;
  const entity = context.diagnostics.attempt(() =>
    declareFunction(context, specifiers, baseType(context, specifiers), declarator),
  );
  if (!entity) {
    context.declareInvalid(name);
    if (specifiers.isKernel && context.diagnostics.unsupported) addUnsupportedKernel(context, name, body.token);
    return;
  }
  if (entity.bodyStart) {
    // Narrowing makes one of the overloads for float and for double.
    if (entity.overloadable && context.settings.fp64 === 'narrow') return;
    throw new SourceError(name, `'${name.text}' is already defined`);
  }
  entity.bodyStart = body.token;

  const { definition } = entity;
  const state: FunctionState = { entity, printedPointers: new Map(), pure: true };
  context.current = state;
  const { block } = context.capture(() =>
    context.scoped(() => {
      definition.parameters = entity.parameters.map((parameter) => declareParameter(context, parameter));
      context.withJumps(FUNCTION_JUMPS, () => {
        for (const statement of body.body) context.statement(statement);
      });
    }),
  );
  context.current = undefined;
  entity.unsupported = context.diagnostics.unsupported;
  if (entity.unsupported) return;

  for (const [label, { id, firstUse }] of state.labels?.named ?? []) {
    if (id === 0 && firstUse) context.diagnostics.error(firstUse, `there is no label '${label}' in this function`);
  }
  if (context.diagnostics.failed) return;
  const lowered = [...(state.labels?.lower(block) ?? block)];
  if (definition.result !== voidType && !endsInJump(lowered)) {
    lowered.push({ kind: 'return', value: build.zero(definition.result), location: name });
  }
  Object.assign(definition, { body: lowered, pure: state.pure, location: name });
  if (state.printedPointers.size > 0) loadPart('printf').checkPrintedPointers(state);
}

function declareParameter(context: Context, { token, name, type }: Parameter): Variable {
  const variable: Variable = { name: name?.text ?? 'unused', type: type.ir, space: 'private', location: token };
  if (name) context.diagnostics.attempt(() => context.declare(name, { kind: 'variable', type, variable, used: false }));
  return variable;
}

/**
 * Reports calls of functions that have no body, recursion, and chains of calls that are too long. It also passes what
 * is unsupported in a function on to its callers.
 */
export function checkCallGraph({ functions, diagnostics }: Context): void {
  const heights = new Map<FunctionEntity, number>();
  const path: FunctionEntity[] = [];

  function visit(entity: FunctionEntity): number {
    const known = heights.get(entity);
    if (known) return known;
    let height = 1;
    path.push(entity);
    for (const [callee, call] of entity.calls) {
      if (!callee.bodyStart) {
        diagnostics.error(call, `'${call.text}' is declared, but never defined`);
      } else if (path.includes(callee)) {
        const cycle = [...path.slice(path.indexOf(callee)), callee].map(({ definition }) => definition.name);
        diagnostics.error(call, `OpenCL C does not support recursion: ${cycle.join(' calls ')}`);
      } else if (path.length < limits.callDepth && visit(callee) < limits.callDepth) {
        height = Math.max(height, visit(callee) + 1);
        entity.unsupported ??= callee.unsupported;
      } else {
        diagnostics.fatal(call, `calls are nested more than ${limits.callDepth} deep`);
      }
    }
    path.pop();
    heights.set(entity, height);
    return height;
  }

  functions.forEach(visit);
}
