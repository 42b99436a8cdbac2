/**
 * Checks the calls of sub-group and work-group functions. What they do depends on the kernel that reaches them, so each
 * calls a function without a body, which `link.ts` replaces.
 */
import { SourceError, UnsupportedError } from '../diagnostics.js';
import { describeType, plainValue, type Value } from '../front/checker/c-types.js';
import { invoke } from '../front/checker/calls.js';
import type { Context } from '../front/checker/context.js';
import { convertImplicitly, integerConstant } from '../front/checker/conversions.js';
import { checkArgumentCount, linearId } from '../front/checker/primitives.js';
import { stringValue } from '../front/lexer/literals.js';
import type { Attribute, CallNode } from '../front/parser/syntax.js';
import {
  type Expression,
  type FunctionDefinition,
  isNumeric,
  type NumericType,
  scalars,
  type Type,
  vectorOf,
  voidType,
} from '../ir/index.js';
import { cached, native, temporary } from '../transform/nodes.js';
import { findGroupFunction, type GroupFunction } from './functions.js';
import { type GroupCall, hasValueType } from './source.js';

const TYPES: Readonly<Record<string, Type>> = { ...scalars, void: voidType, uint4: vectorOf(scalars.uint, 4) };

/** What each function without a body stands for. */
export const placeholders = new WeakMap<FunctionDefinition, GroupCall>();
const placeholdersByName = new Map<string, FunctionDefinition>();

function placeholder(name: string, { result, parameters, isPure = false }: GroupFunction, type?: NumericType) {
  return cached(placeholdersByName, `${name} ${type?.name}`, () => {
    const typeOf = (word: string) => TYPES[word] ?? type;
    const declared = parameters === '' ? [] : parameters.split(', ').map((text) => text.split(' '));
    const definition = {
      ...native(name, typeOf(result)),
      parameters: declared.map(([word, parameter]) => temporary(parameter, typeOf(word))),
      pure: isPure,
    };
    placeholders.set(definition, { name, type });
    return definition;
  });
}

function valueTypeOf({ token }: CallNode, called: GroupFunction, { type, ir }: Value): NumericType {
  if (ir.type === scalars.bool) return scalars.int;
  if (isNumeric(ir.type) && (ir.type.kind === 'scalar' || called.takesVectors)) return ir.type;
  const wanted = called.takesVectors ? 'a scalar or a vector' : 'a scalar';
  throw new SourceError(token, `'${token.text}' cannot take '${describeType(type)}': it needs ${wanted}`);
}

/** The arguments as the function has them. Two functions have longer forms, which come down to the short one. */
function argumentsOf(context: Context, node: CallNode, count: number): Value[] {
  const { token } = node;
  const args = node.args.map((arg) => context.value(arg));
  if (token.text === 'sub_group_barrier' && args.length === 2) return args.slice(0, 1);
  if (token.text === 'work_group_broadcast' && (args.length === 3 || args.length === 4)) {
    const ids = args.slice(1).map((id) => convertImplicitly(context, id, { ir: scalars.uint }, token));
    return [args[0], plainValue(linearId(ids, 'local_size'))];
  }
  checkArgumentCount(node, count);
  return args;
}

/** Gives nothing if there is no such function. */
export function checkGroupCall(context: Context, node: CallNode, discarded: boolean): Value | undefined {
  const { token } = node;
  const called = findGroupFunction(token.text);
  if (!called) return undefined;
  const args = argumentsOf(context, node, called.parameters.split(', ').filter(Boolean).length);
  const callee = placeholder(token.text, called, hasValueType(called) ? valueTypeOf(node, called, args[0]) : undefined);
  const converted = args.map(
    (arg, index): Expression => convertImplicitly(context, arg, { ir: callee.parameters[index].type }, token),
  );
  return plainValue(invoke(context, callee, converted, token, discarded));
}

/** Qualcomm's attribute names a size by a word. These are the sizes of the GPUs that kernels with it are written for. */
export const NAMED_SIZES: ReadonlyMap<string, number> = new Map([
  ['half', 64],
  ['full', 128],
]);

/** A ballot has 128 bits. */
const SIZES = [1, 2, 4, 8, 16, 32, 64, 128];

/** The size that an `intel_reqd_sub_group_size` or a `qcom_reqd_sub_group_size` asks for. */
export function requiredSubGroupSize(context: Context, { token, name, args }: Attribute): number {
  const [arg] = args;
  if (name.startsWith('qcom')) {
    const size = args.length === 1 && arg.kind === 'string' ? NAMED_SIZES.get(stringValue(arg.pieces)) : undefined;
    if (!size) throw new SourceError(token, `${name} takes "half" or "full"`);
    return size;
  }
  const size = args.length === 1 ? Number(integerConstant(context, arg, 'a sub-group size')) : 0;
  if (!SIZES.includes(size)) throw new UnsupportedError(token, `${name} takes one of the sizes ${SIZES.join(', ')}`);
  return size;
}
