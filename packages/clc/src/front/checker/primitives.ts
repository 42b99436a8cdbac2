/** The built-in functions that are nodes of the IR, rather than functions of the library. */
import { SourceError, UnsupportedError } from '../../diagnostics.js';
import {
  type AtomicOperation,
  bitIntrinsics,
  build,
  type Expression,
  elementOf,
  floatIntrinsics,
  type IntrinsicName,
  isNumeric,
  lanesOf,
  type NumericType,
  scalars,
  type Variable,
  type WorkItemQuery,
} from '../../ir/index.js';
import { loadPart } from '../../parts/load.js';
import type { Token } from '../lexer/token.js';
import type { CallNode } from '../parser/syntax.js';
import { dereference } from './access.js';
import { describeType, isFloating, isInteger, plainValue, type Value } from './c-types.js';
import type { Context } from './context.js';
import { convertImplicitly, promote } from './conversions.js';
import { voidValue } from './operators.js';
import { numericType } from './type-names.js';

const WORK_ITEM = /^get_((?:global|local|group)_id|(?:global|local)_size|num_groups|global_offset|work_dim)$/;
const SYNCHRONIZE = /^(?:(?:work_group_)?barrier|(?:read_|write_)?mem_fence)$/;
const ATOMIC = /^atom(?:ic)?_(add|sub|min|max|and|or|xor|xchg|cmpxchg|inc|dec)$/;
const C11_ATOMIC = /^atomic_(?:fetch_|load|store|init|exchange|compare_|flag_|work_item_)/;
const SPACE_QUERY = /^(?:get_fence|to_(?:global|local|private))$/;
const CAST = /^(as|convert)_([a-z]+\d*|size_t|ptrdiff_t|u?intptr_t)$/;
const INTRINSICS: readonly string[] = [...floatIntrinsics, ...bitIntrinsics].map((name) => `__${name}`);

/** The enumerators of `memory_order` and `memory_scope`, with the values that Clang gives them. */
export const MEMORY_CONSTANTS: ReadonlyMap<string, number> = new Map([
  ...Object.entries({ relaxed: 0, acquire: 2, release: 3, acq_rel: 4, seq_cst: 5 }).map(
    ([name, value]) => [`memory_order_${name}`, value] as const,
  ),
  ...Object.entries({ work_item: 0, work_group: 1, device: 2, all_devices: 3, sub_group: 4 }).map(
    ([name, value]) => [`memory_scope_${name}`, value] as const,
  ),
]);

export function checkArgumentCount(node: CallNode, count: number): void {
  if (node.args.length !== count) {
    throw new SourceError(node.token, `'${node.token.text}' takes ${count} argument(s), but got ${node.args.length}`);
  }
}

function argumentsOf(context: Context, node: CallNode, count: number): Value[] {
  checkArgumentCount(node, count);
  return node.args.map((arg) => context.value(arg));
}

function uintArgument(context: Context, node: CallNode): Expression {
  return convertImplicitly(context, argumentsOf(context, node, 1)[0], { ir: scalars.uint }, node.token);
}

function cannotTake(token: Token, value: Value, reason = ''): SourceError {
  return new SourceError(token, `'${token.text}' cannot take '${describeType(value.type)}'${reason}`);
}

/** Gives nothing if the call is not of such a function. */
export function checkPrimitive(context: Context, node: CallNode, discarded: boolean): Value | undefined {
  const name = node.token.text;
  const query = WORK_ITEM.exec(name)?.[1];
  if (query) return plainValue(workItem(context, node, query as WorkItemQuery));
  if (SYNCHRONIZE.test(name)) {
    // A barrier's scope is taken as the widest.
    const [flags] = argumentsOf(context, node, name === 'work_group_barrier' && node.args.length === 2 ? 2 : 1);
    return synchronize(context, name.endsWith('barrier') ? 'barrier' : 'fence', flags, node.token);
  }
  const operation = ATOMIC.exec(name)?.[1];
  if (operation) return atomic(context, node, operation, discarded);
  if (name === 'printf' && !context.settings.reflecting) return loadPart('printf').checkPrintf(context, node);
  if (context.settings.builtinName && INTRINSICS.includes(name)) return intrinsic(context, node);
  const [, kind, typeName] = CAST.exec(name) ?? [];
  if (!kind) return context.settings.version ? checkLaterFunction(context, node, discarded) : undefined;
  const sized = typeName.replace(/size_t|uintptr_t/, 'uint').replace(/\w+_t/, 'int');
  const type = numericType(context, sized, node.token);
  return type && cast(context, node, kind, type);
}

/** The functions that came after OpenCL C 1.2. Those that need nothing else of 2.0 are there in every version. */
function checkLaterFunction(context: Context, node: CallNode, discarded: boolean): Value | undefined {
  const { token } = node;
  const name = token.text;
  if (name === 'get_enqueued_local_size') return plainValue(workItem(context, node, 'local_size'));
  if (name === 'get_local_linear_id' || name === 'get_global_linear_id') {
    checkArgumentCount(node, 0);
    const isLocal = name === 'get_local_linear_id';
    const ids = ([0, 1, 2] as const).map((dimension) =>
      isLocal
        ? along('local_id', dimension)
        : build.binary('-', along('global_id', dimension), along('global_offset', dimension)),
    );
    return plainValue(linearId(ids, isLocal ? 'local_size' : 'global_size'));
  }
  if (name.startsWith('work_group_') || (name.includes('sub_group') && context.settings.subGroups)) {
    return loadPart('groups').checkGroupCall(context, node, discarded);
  }
  const isAtomic = C11_ATOMIC.test(name);
  if (!isAtomic && !SPACE_QUERY.test(name)) return undefined;
  if (!context.isVersion2) {
    throw new SourceError(token, `'${name}' needs OpenCL C 2.0: build with -cl-std=CL2.0 or -cl-std=CL3.0`);
  }
  const part = loadPart('opencl-c-2');
  return isAtomic ? part.checkAtomicCall(context, node, discarded) : part.checkSpaceCall(context, node);
}

function along(query: WorkItemQuery, dimension: number): Expression {
  return { kind: 'workItem', type: scalars.uint, query, dimension: dimension as 0 | 1 | 2 };
}

/** The number of the item with these ids, counting along x first. */
export function linearId(ids: readonly Expression[], size: 'local_size' | 'global_size'): Expression {
  return ids.reduceRight((rows, id, dimension) =>
    build.binary('+', id, build.binary('*', along(size, dimension), rows)),
  );
}

function workItem(context: Context, node: CallNode, query: WorkItemQuery): Expression {
  if (query === 'work_dim') {
    checkArgumentCount(node, 0);
    return along(query, 0);
  }
  const dimension = context.keep(uintArgument(context, node), node.token, 'dimension');
  if (dimension.kind === 'constant' && dimension.value < 3) return along(query, Number(dimension.value));
  const beyond = build.constant(scalars.uint, /size|num/.test(query) ? 1 : 0);
  return ([2, 1, 0] as const).reduce(
    (otherwise, index) =>
      build.select(build.compare('==', dimension, build.constant(scalars.uint, index)), along(query, index), otherwise),
    beyond,
  );
}

export function synchronize(context: Context, kind: 'barrier' | 'fence', argument: Value, location: Token): Value {
  const flags = convertImplicitly(context, argument, { ir: scalars.uint }, location);
  // Flags that are not constant may name either memory.
  const bits = flags.kind === 'constant' ? Number(flags.value) : 3;
  // A barrier for images is one for global memory. An item sees its own writes to an image without a fence.
  const global = (bits & (kind === 'barrier' ? 6 : 2)) !== 0;
  context.emit({ kind, local: (bits & 1) !== 0, global, location });
  return voidValue;
}

function atomic(context: Context, node: CallNode, name: string, discarded: boolean): Value {
  const { token: location } = node;
  const steps = name === 'inc' || name === 'dec';
  const [pointer, ...operands] = argumentsOf(context, node, steps ? 1 : name === 'cmpxchg' ? 3 : 2);
  const target = dereference(pointer, location);
  const { place } = target;
  const { type } = place;
  const isSupported = (isInteger(type) && type.size >= 4) || (type === scalars.float && name === 'xchg');
  if (!isSupported || target.type.isConst || place.space === 'private' || place.space === 'constant') {
    throw cannotTake(location, pointer, ': it needs a pointer to a global or local int or uint');
  }
  if (type.size === 8 && !context.settings.int64Atomics) {
    throw new UnsupportedError(location, '64-bit atomics are not supported on this device');
  }
  if (steps) operands.push(plainValue(build.constant(scalars.int, 1)));
  const [value, expected] = operands
    .map((operand) => convertImplicitly(context, operand, { ir: type }, location))
    .reverse();
  const operation = (steps ? (name === 'inc' ? 'add' : 'sub') : name) as AtomicOperation;
  const result: Variable | undefined = discarded ? undefined : { name: 'old', type, space: 'private', location };
  context.emit({ kind: 'atomic', operation, place, value, expected, result, location });
  return result ? plainValue(build.read(result)) : voidValue;
}

function intrinsic(context: Context, node: CallNode): Value {
  const [argument] = argumentsOf(context, node, 1);
  const { type } = argument.ir;
  const name = node.token.text.slice(2) as IntrinsicName;
  const needsBits = (bitIntrinsics as readonly string[]).includes(name);
  if (!isNumeric(type) || (needsBits ? elementOf(type) !== scalars.uint : !isFloating(type))) {
    throw cannotTake(node.token, argument);
  }
  return plainValue({ kind: 'intrinsic', type, name, operand: argument.ir });
}

/** `as_type` or `convert_type`. */
function cast(context: Context, node: CallNode, kind: string, type: NumericType): Value {
  const { token } = node;
  const [argument] = argumentsOf(context, node, 1);
  const ir = argument.ir.type === scalars.bool ? promote(argument.ir) : argument.ir;
  if (!isNumeric(ir.type)) throw cannotTake(token, argument);
  if (kind === 'convert') {
    if (lanesOf(ir.type) !== lanesOf(type)) throw cannotTake(token, argument, ': the numbers of components differ');
    return plainValue(build.convert(type, ir));
  }
  if (ir.type.size !== type.size) throw cannotTake(token, argument, `: it has ${ir.type.size} bytes, not ${type.size}`);
  return plainValue(build.bitcast(type, ir));
}
