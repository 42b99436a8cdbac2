/**
 * C11's atomics, as OpenCL C 2.0 has them. Each is one of the IR's atomics, which order nothing else, with a fence before
 * it if it releases and one after it if it acquires. A scope is taken as the widest.
 */
import { SourceError, UnsupportedError } from '../../diagnostics.js';
import {
  type AtomicOperation,
  build,
  type Expression,
  integerOf,
  type Location,
  type NumericType,
  type Place,
  pointerTo,
  type ScalarType,
  type Variable,
} from '../../ir/index.js';
import { generated } from '../../transform/nodes.js';
import type { Token } from '../lexer/token.js';
import type { CallNode } from '../parser/syntax.js';
import { dereference } from './access.js';
import { describeType, plainValue, type Value } from './c-types.js';
import type { Context } from './context.js';
import { convertImplicitly } from './conversions.js';
import { voidValue } from './operators.js';
import { checkArgumentCount, MEMORY_CONSTANTS, synchronize } from './primitives.js';

const NAME =
  /^atomic_(load|store|exchange|compare_exchange_(?:strong|weak)|fetch_(?:add|sub|or|xor|and|min|max)|flag_(?:test_and_set|clear))(_explicit)?$/;

/** One call, with its object. */
class AtomicCall {
  readonly type: ScalarType;
  readonly #place: Place;

  constructor(
    private readonly context: Context,
    private readonly token: Token,
    pointer: Value,
  ) {
    const { place } = dereference({ ...pointer, ir: context.keep(pointer.ir, token, 'object') }, token);
    const { type, space } = place;
    if (type.kind !== 'scalar' || type.size < 4 || space === 'private' || space === 'constant') {
      const needed = 'it needs a pointer to an atomic type in global or local memory';
      throw new SourceError(token, `'${token.text}' cannot take '${describeType(pointer.type)}': ${needed}`);
    }
    if (type.size === 8 && !context.settings.int64Atomics) {
      throw new UnsupportedError(token, '64-bit atomics are not supported on this device');
    }
    this.type = type;
    this.#place = place;
  }

  operand(value: Value): Expression {
    return convertImplicitly(this.context, value, { ir: this.type }, this.token);
  }

  initialize(value: Value): void {
    this.context.emit({ kind: 'assign', place: this.#place, value: this.operand(value), location: this.token });
  }

  /** Gives the old value, if it is `wanted`. A float is exchanged and compared as its bits. */
  update(operation: AtomicOperation, wanted: boolean, value: Expression, expected?: Expression): Expression {
    const location = this.token;
    const type = this.type.family === 'float' ? integerOf(this.type.size, 'unsigned') : this.type;
    const place = build.deref(build.convert(pointerTo(type, this.#place.space), build.address(this.#place)), location);
    const result: Variable | undefined = wanted ? { name: 'old', type, space: 'private', location } : undefined;
    const operands = { value: build.bitcast(type, value), expected: expected && build.bitcast(type, expected) };
    this.context.emit({ kind: 'atomic', operation, place, ...operands, result, location });
    return result ? build.bitcast(this.type, build.read(result)) : voidValue.ir;
  }

  compareExchange(expectedPointer: Value, desired: Value): Expression {
    const { context, token } = this;
    const { place } = dereference({ ...expectedPointer, ir: context.keep(expectedPointer.ir, token) }, token);
    if (place.type !== this.type || place.space === 'constant') {
      const needed = `the expected value needs a pointer to a ${this.type.name} that can be changed`;
      throw new SourceError(token, `'${token.text}' cannot take '${describeType(expectedPointer.type)}': ${needed}`);
    }
    const expected = context.keep(build.load(place), token, 'expected');
    const old = this.update('cmpxchg', true, this.operand(desired), expected);
    const bits = (value: Expression) => build.bitcast(integerOf(this.type.size, 'unsigned'), value);
    const matched = build.compare('==', bits(old), bits(expected));
    const { block } = context.capture(() => context.emit({ kind: 'assign', place, value: old, location: token }));
    context.emit({ kind: 'if', condition: build.unary('!', matched), whenTrue: block, whenFalse: [], location: token });
    return matched;
  }

  /** An order applies to the memory that the object is in. */
  fence(location: Location): void {
    const { space } = this.#place;
    this.context.emit({ kind: 'fence', local: space !== 'global', global: space !== 'local', location });
  }
}

/** Whether an argument may be any order but these. */
function isOtherThan(order: Expression | undefined, ...names: string[]): boolean {
  return (
    order?.kind !== 'constant' || !names.some((name) => MEMORY_CONSTANTS.get(`memory_order_${name}`) === order.value)
  );
}

function operandCount(action: string): number {
  if (action === 'load' || action.startsWith('flag_')) return 0;
  return action.startsWith('compare_') ? 2 : 1;
}

function perform(call: AtomicCall, action: string, operands: readonly Value[], wanted: boolean): Expression {
  const number = (value: number) => build.constant(call.type as NumericType, value);
  switch (action) {
    case 'load':
      return call.update('or', wanted, number(0));
    case 'store':
    case 'exchange':
      return call.update('xchg', wanted && action === 'exchange', call.operand(operands[0]));
    case 'flag_clear':
      return call.update('xchg', false, number(0));
    case 'flag_test_and_set':
      return build.compare('!=', call.update('xchg', true, number(1)), number(0));
    case 'compare_exchange_strong':
    case 'compare_exchange_weak':
      return call.compareExchange(operands[0], operands[1]);
    default:
      return call.update(action.slice('fetch_'.length) as AtomicOperation, wanted, call.operand(operands[0]));
  }
}

/** Gives nothing if there is no such function. */
export function checkAtomicCall(context: Context, node: CallNode, discarded: boolean): Value | undefined {
  const { token } = node;
  if (token.text === 'atomic_work_item_fence') {
    checkArgumentCount(node, 3);
    const [flags, order] = node.args.map((arg) => context.value(arg));
    return isOtherThan(order.ir, 'relaxed') ? synchronize(context, 'fence', flags, token) : voidValue;
  }
  if (token.text === 'atomic_init') {
    checkArgumentCount(node, 2);
    new AtomicCall(context, token, context.value(node.args[0])).initialize(context.value(node.args[1]));
    return voidValue;
  }
  const [, action, explicit] = NAME.exec(token.text) ?? [];
  if (!action) return undefined;
  const operands = operandCount(action);
  const orders = explicit ? Math.max(operands, 1) : 0;
  const hasScope = explicit && node.args.length === operands + orders + 2;
  if (!hasScope) checkArgumentCount(node, operands + orders + 1);

  const [pointer, ...rest] = node.args.map((arg) => context.value(arg));
  const call = new AtomicCall(context, token, pointer);
  if (call.type.family === 'float' && action.startsWith('f')) {
    const remedy = 'use a loop around atomic_compare_exchange_weak';
    throw new SourceError(token, `'${token.text}' needs an atomic integer, not a ${call.type.name}: ${remedy}`);
  }
  const order = explicit ? rest[operands].ir : undefined;
  // A device without fences warns of those at the user's lines, and so only of an order that was asked for by name.
  const location = explicit ? token : generated;
  const onlyWrites = action === 'store' || action === 'flag_clear';
  if (action !== 'load' && isOtherThan(order, 'relaxed', 'acquire')) call.fence(location);
  const result = perform(call, action, rest, !discarded);
  if (!onlyWrites && isOtherThan(order, 'relaxed', 'release')) call.fence(location);
  return result === voidValue.ir ? voidValue : plainValue(result);
}
