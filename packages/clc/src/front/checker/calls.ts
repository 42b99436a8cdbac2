/** Calls of the user's functions and of the library's. */
import { SourceError, UnsupportedError } from '../../diagnostics.js';
import {
  build,
  type Expression,
  elementOf,
  type FunctionDefinition,
  isNumeric,
  scalars,
  type Type,
  type Variable,
  voidType,
} from '../../ir/index.js';
import type { Token } from '../lexer/token.js';
import type { CallNode } from '../parser/syntax.js';
import { describeType, plainValue, type Value } from './c-types.js';
import type { Builtin, Context, FunctionEntity } from './context.js';
import { convertExplicitly, convertImplicitly } from './conversions.js';
import { voidValue } from './operators.js';
import { bestOverloads } from './overloads.js';
import { checkArgumentCount, checkPrimitive } from './primitives.js';
import { numericType } from './type-names.js';

const UNSUPPORTED_FUNCTIONS: readonly (readonly [RegExp, string])[] = [
  [/_pipe$|^get_pipe_/, 'pipes are'],
  [/^enqueue_|^ndrange_\dD$|^get_default_queue$|^get_kernel_/, 'device-side enqueue is'],
  [/^(?:intel|qcom)_sub_group_/, "a vendor's sub-group functions are"],
  [/^sub_group_(?:non_uniform_(?:reduce|scan)|clustered)_/, 'reductions over a part of a sub-group are'],
];

type Candidate = Builtin | { readonly parameters: readonly Type[]; readonly entity: FunctionEntity };

export function checkCall(context: Context, node: CallNode, discarded: boolean): Value {
  const { token } = node;
  // In the library, a built-in's own name stands for all of its overloads.
  const entity = token.text === context.settings.builtinName ? undefined : context.lookUp(token);
  if (entity && entity.kind !== 'functions') throw new SourceError(token, `'${token.text}' is not a function`);
  const declared = entity?.overloads ?? [];
  if (declared.length === 1 && !declared[0].overloadable) {
    checkArgumentCount(node, declared[0].parameters.length);
    const args = node.args.map((arg) => context.value(arg));
    return callFunction(context, node, declared[0], args, discarded);
  }

  const primitive = entity ? undefined : checkPrimitive(context, node, discarded);
  if (primitive) return primitive;
  const builtins = findBuiltins(context, token);
  const own = declared.map((overload) => ({
    parameters: overload.parameters.map(({ type }) => type.ir),
    entity: overload,
  }));
  if (own.length + builtins.length === 0) {
    context.settings.onUndeclaredCall?.(
      token,
      node.args.map((arg) => context.value(arg).ir.type),
    );
    throw unknownFunction(context, token);
  }

  const args = node.args.map((arg) => context.value(arg));
  // The overload that was left out might suit better than any but an exact match.
  const isExact = ({ parameters }: Candidate) => parameters.every((type, index) => type === args[index]?.ir.type);
  if (entity?.missing && !own.some(isExact)) throw entity.missing;
  const offered = needsHalfForms(token, args) ? findBuiltins(context, token, true) : builtins;
  const chosen = chooseOverload(own.length > 0 ? [...own, ...offered] : offered, args, token);
  if ('entity' in chosen) return callFunction(context, node, chosen.entity, args, discarded);
  const converted = args.map((arg, index) => {
    const [from, to] = [arg.ir.type, chosen.parameters[index]];
    if (from.kind === 'pointer' && to.kind === 'pointer' && from.target !== to.target && from.target !== voidType) {
      context.diagnostics.warning(token, `converting '${describeType(arg.type)}' to '${to.name}' without a cast`);
    }
    return convertExplicitly(arg, { ir: to }, token);
  });
  return plainValue(invoke(context, chosen.define(token), converted, token, discarded));
}

/** Only a call that brings a half is offered the forms for `half`, so they cannot make any other call ambiguous. */
function needsHalfForms({ text }: Token, args: readonly Value[]): boolean {
  if (text.includes('_half')) return false;
  return args.some(({ ir: { type } }) => {
    const value = type.kind === 'pointer' ? type.target : type;
    return (
      isNumeric(value) &&
      elementOf(value) === (text === 'nan' && value.kind === 'vector' ? scalars.ushort : scalars.half)
    );
  });
}

function findBuiltins(context: Context, { text }: Token, withHalf = false): readonly Builtin[] {
  const { settings } = context;
  if (text.startsWith('__') && !settings.builtinName) return [];
  const name = settings.fp64 === 'narrow' ? text.replace(/^convert_double/, 'convert_float') : text;
  return settings.findBuiltins(name, withHalf);
}

function unknownFunction(context: Context, token: Token): SourceError {
  // This throws where it is the type that is missing.
  if (token.text.startsWith('convert_double')) numericType(context, 'double', token);
  const feature = UNSUPPORTED_FUNCTIONS.find(([pattern]) => pattern.test(token.text))?.[1];
  if (feature)
    return new UnsupportedError(token, `'${token.text}' cannot be used: ${feature} not supported on this device`);
  // C's own name for a float function: sqrtf.
  const plain = token.text.slice(0, -1);
  const hint =
    token.text.endsWith('f') && findBuiltins(context, { ...token, text: plain }).length > 0
      ? `: OpenCL C calls it ${plain}()`
      : '';
  return new SourceError(token, `unknown function '${token.text}'${hint}`);
}

function chooseOverload(candidates: readonly Candidate[], args: readonly Value[], token: Token): Candidate {
  const best = bestOverloads(candidates, args);
  if (best.length === 1) return best[0];
  const given = args.map((arg) => describeType(arg.type)).join(', ');
  if (token.text === 'abs' && /^(?:half|float|double)/.test(given)) {
    throw new SourceError(token, `'abs' takes integers: use fabs() for ${given}`);
  }
  if (best.length === 0) throw new SourceError(token, `no version of '${token.text}' takes (${given})`);
  const [first, second] = best.map(({ parameters }) => parameters.map((type) => type.name).join(', '));
  throw new SourceError(
    token,
    `'${token.text}(${given})' is ambiguous: cast the arguments to (${first}) or (${second})`,
  );
}

function callFunction(
  context: Context,
  node: CallNode,
  entity: FunctionEntity,
  args: Value[],
  discarded: boolean,
): Value {
  const calls = context.current?.entity.calls;
  if (calls && !calls.has(entity)) calls.set(entity, node.token);
  const converted = args.map((arg, index) =>
    convertImplicitly(context, arg, entity.parameters[index].type, node.args[index].token),
  );
  const ir = invoke(context, entity.definition, converted, node.token, discarded);
  return ir === voidValue.ir ? voidValue : { type: entity.result, ir };
}

export function invoke(
  context: Context,
  callee: FunctionDefinition,
  args: Expression[],
  location: Token,
  discarded: boolean,
): Expression {
  const type = callee.result;
  const hasValue = type !== voidType && !discarded;
  if (hasValue && callee.pure) return { kind: 'call', type, callee, args, location };
  const result: Variable | undefined = hasValue ? { name: 'result', type, space: 'private', location } : undefined;
  context.emit({ kind: 'invoke', callee, args, result, location });
  return result ? build.read(result) : voidValue.ir;
}
