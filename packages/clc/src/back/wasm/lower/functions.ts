/**
 * Lowers calls and kernels. Calls are inlined until the caller reaches a size limit, since only inlined code runs
 * several items at once. The other callees become procedures: WebAssembly functions that run one item at a time.
 */

import { LimitError } from '@kernelport/core';
import type { KernelSignature, Parameter } from '@kernelport/core/plugin';
import {
  type FunctionDefinition,
  type Location,
  type NamedSpace,
  scalars,
  type Type,
  type Variable,
} from '../../../ir/index.js';
import { depthOf } from '../../../ir/validate.js';
import { limits } from '../../../limits.js';
import { inventoryOf } from '../../../transform/inventory.js';
import { cached } from '../../../transform/nodes.js';
import { summarize } from '../../../transform/summary.js';
import { pointerArgumentOffset, valuesOffset } from '../abi.js';
import { arrival } from '../arrival.js';
import { newLabel } from '../flat/builder.js';
import type { FlatKernel, Procedure, Step, Value } from '../flat/nodes.js';
import { advance, load, register, uint } from '../flat/values.js';
import { lowerExpression } from './expressions.js';
import { copyObject } from './memory.js';
import type { ModuleState } from './module-state.js';
import { nativeForm } from './natives.js';
import { declare } from './places.js';
import { FunctionState, isSimple, type Lowering, Scope } from './scope.js';
import { lowerBlock } from './statements.js';

/**
 * The steps to which a function grows by inlining any callee, and by inlining the favoured ones, which are tiny or have
 * `always_inline`. Procedures gain less by it.
 */
const INLINE_LIMITS = { kernel: { any: 2500, favoured: 6000 }, procedure: { any: 300, favoured: 600 } };
const TINY_STATEMENTS = 4;

/** The levels of nesting to which it grows that way. The later passes recurse over the result. */
const MAX_DEPTH = limits.functionDepth / 2;

/** The steps to which a function grows by inlining the calls that have to be inlined. */
const MAX_STEPS = 200_000;

const lowering: Lowering = {
  value: lowerExpression,
  call(scope, callee, args, location) {
    if (callee === arrival) {
      const site = scope.fn.module.checks.barriers.push({ position: location, local: false, global: false }) - 1;
      scope.builder.callHost('arrive', uint(site));
      return undefined;
    }
    if (callee.mistake) {
      const site = scope.fn.module.checks.images.push({ ...callee.mistake, position: location }) - 1;
      scope.builder.callHost('misuseImage', uint(site), ...args);
      return undefined;
    }
    if (scope.fn.module.options.checked && isGroupCopy(callee)) reportCopy(scope, callee, args, location);
    const value = nativeForm(scope.builder, callee, args);
    if (value) return value;
    return shouldInline(scope.fn, callee)
      ? inline(scope.fn, callee, args, location)
      : callProcedure(scope, callee, args);
  },
};

/** The plain form of the copy calls this one. */
function isGroupCopy({ role, name }: FunctionDefinition): boolean {
  return role === 'builtin' && name.startsWith('async_work_group_strided_copy');
}

function reportCopy(
  scope: Scope,
  { parameters }: FunctionDefinition,
  args: readonly Value[],
  location: Location,
): void {
  const site = scope.fn.module.checks.copies.push(location) - 1;
  const numbers = args.map((arg, i) => (parameters[i].type.kind === 'pointer' ? scope.pointers.addressOf(arg) : arg));
  scope.builder.callHost('copy', uint(site), ...numbers);
}

function shouldInline({ builder, module, role, depth }: FunctionState, callee: FunctionDefinition): boolean {
  // A finding inside the library is reported at the user's call, which only an inlined copy knows.
  const mayFail = callee.role === 'builtin' && callee.parameters.some(({ type }) => type.kind === 'pointer');
  const depthAfter = depth + depthOf(callee);
  if (summarize(callee).hasBarrier || (module.options.checked && mayFail)) {
    const isTooDeep = callee.role !== 'builtin' && depthAfter > limits.functionDepth;
    if (!isTooDeep && builder.size <= MAX_STEPS) return true;
    const limit = isTooDeep ? `${limits.functionDepth} levels of nesting` : `${MAX_STEPS} statements`;
    throw new LimitError(`Inlining the calls of ${callee.name} makes more than the limit of ${limit}.`);
  }
  const size = inventoryOf(callee).statementCount;
  const isFavoured = size <= TINY_STATEMENTS || callee.asksForInlining;
  return depthAfter <= MAX_DEPTH && builder.size + size <= INLINE_LIMITS[role][isFavoured ? 'favoured' : 'any'];
}

/** Where the `return`s of a function leave its result. */
function resultStorage(scope: Scope, type: Type): Value {
  return isSimple(type) ? register(scope.fn.registerType(type), true) : scope.temporary(type);
}

/** Lowers a function's body once its parameters are declared, and gives its result. */
function lowerBody(scope: Scope, { body, result: type }: FunctionDefinition): Value | undefined {
  const { builder } = scope;
  const last = body.at(-1);
  let result: Value | undefined;
  const end = newLabel();
  const outer = builder.open();
  scope.return = (value) => {
    if (value) {
      result ??= resultStorage(scope, type);
      if (result.kind === 'register') builder.set(result, value);
      else copyObject(builder, type, result, value);
    }
    builder.leave(end);
  };
  lowerBlock(scope, last?.kind === 'return' ? body.slice(0, -1) : body);
  if (last?.kind === 'return' && last.value) {
    scope.location = scope.userLocation(last.location);
    const value = scope.value(last.value);
    // A function's only `return` needs no storage for its result, so a constant or an address stays known to the caller.
    if (result) scope.return(value);
    else result = builder.keep(value);
  }
  builder.closeBlock(outer, end);
  // A function that loops for ever never returns, and its caller still wants a value.
  return type.kind === 'void' ? undefined : (result ?? resultStorage(scope, type));
}

function inline(
  fn: FunctionState,
  callee: FunctionDefinition,
  args: readonly Value[],
  location: Location,
): Value | undefined {
  const scope = new Scope(fn, lowering, callee, location);
  // Even an empty function counts as a step. Otherwise a tree of empty calls could be inlined for ever.
  fn.builder.size++;
  for (const [index, parameter] of callee.parameters.entries()) declare(scope, parameter, args[index]);
  return lowerBody(scope, callee);
}

/**
 * A procedure takes the context, the item's ids if it needs them, the arguments, and the address for a struct that it
 * returns. Its body is lowered after its first caller's, so that the recursion is inside one of them at a time.
 */
function declareProcedure(module: ModuleState, definition: FunctionDefinition): Procedure {
  const fn = new FunctionState(module, 'procedure');
  const { builder, context } = fn;
  const type = definition.result;
  const args = definition.parameters.map((parameter) => register(fn.registerType(parameter.type)));
  const result = isSimple(type) ? register(fn.registerType(type), true) : undefined;
  const destination = result || type.kind === 'void' ? undefined : register(scalars.uint);
  const ids = summarize(definition).usesItemIds ? fn.localId : [];
  const body: Step[] = [];
  module.pending.push(() => {
    const steps = builder.capture(() => {
      if (module.options.abortable) context.poll(builder);
      const value = inline(fn, definition, args, definition.location);
      if (value && result) builder.set(result, value);
      if (value && destination) copyObject(builder, type, destination, value);
    });
    for (const step of [...context.prologue, ...steps]) body.push(step);
  });
  return {
    kind: 'procedure',
    parameters: [context.base, ...ids, ...args, ...(destination ? [destination] : [])],
    result,
    body,
    pure: definition.pure && !destination,
  };
}

function callProcedure(scope: Scope, definition: FunctionDefinition, args: readonly Value[]): Value | undefined {
  const { module, context, localId } = scope.fn;
  const callee = cached(module.procedures, definition, () => declareProcedure(module, definition));
  const target = callee.result && register(callee.result.type);
  const destination = target || definition.result.kind === 'void' ? undefined : scope.temporary(definition.result);
  const ids = summarize(definition).usesItemIds ? localId : [];
  scope.builder.add({
    kind: 'call',
    callee,
    target,
    args: [context.base, ...ids, ...args, ...(destination ? [destination] : [])],
  });
  return target ?? destination;
}

function bindArgument(scope: Scope, variable: Variable, index: number, parameters: readonly Parameter[]): void {
  const { context } = scope.fn;
  const { name, type } = variable;
  const parameter = parameters[index];
  if (type.kind === 'pointer') {
    const word = context.word(pointerArgumentOffset(index));
    const address = type.space === 'local' ? context.hoist(variable, () => advance(context.base, word)) : word;
    const object = {
      name,
      space: type.space as NamedSpace,
      elementBytes: type.target.size || 1,
      extent: { parameter: index },
    };
    declare(scope, variable, scope.pointers.to(address, object));
    if (parameter.kind === 'buffer' && parameter.writable) scope.fn.module.checks.writableParameters.push(index);
  } else if (parameter.kind === 'value') {
    const address = context.address(valuesOffset(parameters.length) + parameter.offset);
    const mayChange = scope.inventory.assigned.has(variable) || scope.inventory.addressed.has(variable);
    if (isSimple(type))
      declare(
        scope,
        variable,
        context.hoist(variable, () => load(type, address)),
      );
    else if (mayChange) declare(scope, variable, address);
    else scope.bindings.set(variable, { address });
  }
}

export function lowerKernel(
  module: ModuleState,
  definition: FunctionDefinition,
  signature: KernelSignature,
): FlatKernel {
  const fn = new FunctionState(module, 'kernel');
  const scope = new Scope(fn, lowering, definition, definition.location);
  const body = fn.builder.capture(() => {
    for (const [index, variable] of definition.parameters.entries())
      bindArgument(scope, variable, index, signature.parameters);
    lowerBody(scope, definition);
  });
  for (const lowerProcedure of module.pending) lowerProcedure();
  return { context: fn.context.base, localId: fn.localId, prologue: fn.context.prologue, body };
}
