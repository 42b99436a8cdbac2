/** Lowers expressions. One may add steps, but they touch only registers and memory of its own. */
import {
  type Call,
  type Construct,
  type Convert,
  type Expression,
  elementOf,
  type Invoke,
  integerOf,
  isNumeric,
  lanesOf,
  type NumericType,
  type PointerType,
  type StructType,
  scalars,
  vectorOf,
  type WorkItem,
} from '../../../ir/index.js';
import { range } from '../../../transform/nodes.js';
import { regroupLanes } from '../../../transform/regroup-lanes.js';
import { set } from '../flat/builder.js';
import type { Value } from '../flat/nodes.js';
import * as flat from '../flat/values.js';
import { readsMemory } from '../flat/walk.js';
import { copyObject, storeValue, zeroObject } from './memory.js';
import { pointerToPlace, readLanes, readPlace } from './places.js';
import { type Detached, isSimple, type Scope } from './scope.js';
import { spaceOf } from './spaces.js';

/** Whether an arm can be evaluated though it was not chosen. */
function isHarmless({ steps, value }: Detached): boolean {
  return (
    !readsMemory(value) &&
    steps.every((step) => step.kind === 'set' && !step.target.mutable && !readsMemory(step.args[0]))
  );
}

/** Evaluates only the chosen arm, unless both are harmless: then `combine` chooses without a branch. */
function choose(scope: Scope, condition: Value, arms: readonly Detached[], combine: () => Value): Value {
  const { builder } = scope;
  if (condition.kind === 'constant') {
    const chosen = arms[condition.value ? 0 : 1];
    builder.splice(chosen.steps);
    return chosen.value;
  }
  if (arms.every(isHarmless)) {
    for (const { steps } of arms) builder.splice(steps);
    return combine();
  }
  const result = flat.register(arms[0].value.type, true);
  const [whenTrue, whenFalse] = arms.map(({ steps, value }) => [...steps, set(result, value)]);
  builder.add({ kind: 'if', args: [condition], whenTrue, whenFalse });
  return result;
}

function lowerLogical(scope: Scope, operator: '&&' | '||', left: Value, right: Expression): Value {
  const evaluated = scope.lowerDetached(right);
  const skipped = { steps: [], value: flat.constant(scalars.bool, operator === '||' ? 1 : 0) };
  const arms = operator === '&&' ? [evaluated, skipped] : [skipped, evaluated];
  return choose(scope, left, arms, () => flat.binary(operator === '&&' ? '&' : '|', left, evaluated.value));
}

function lowerSelect(scope: Scope, condition: Value, choices: readonly Expression[]): Value {
  if (condition.type !== scalars.bool) return flat.select(condition, scope.value(choices[0]), scope.value(choices[1]));
  const arms = choices.map((choice) => scope.lowerDetached(choice));
  return choose(scope, condition, arms, () => flat.select(condition, arms[0].value, arms[1].value));
}

function lowerConvert(scope: Scope, { type, operand }: Convert): Value {
  const value = scope.value(operand);
  if (type.kind === 'pointer') return operand.type.kind === 'pointer' ? value : scope.pointers.fromInteger(value);
  return operand.type.kind === 'pointer' ? scope.pointers.toInteger(value) : flat.convert(type, value);
}

function lowerBitcast(scope: Scope, type: NumericType, value: Value): Value {
  const count = lanesOf(value.type);
  if (count === lanesOf(type)) return flat.bitcast(type, value);
  const [from, to] = [value.type, type].map((side) => integerOf(elementOf(side).size, 'unsigned'));
  const bits = scope.builder.keep(flat.bitcast(vectorOf(from, count), value));
  const lanes = range(count).map((lane) => flat.swizzle(bits, [lane]));
  const regrouped = flat.onValues(regroupLanes)(lanes, to, lanesOf(type), scope.fn.module.options.byteOrder);
  return flat.bitcast(type, flat.construct(regrouped));
}

function lowerWorkItem({ fn: { context, localId } }: Scope, { query, dimension }: WorkItem): Value {
  if (query === 'local_id') return localId[dimension];
  if (query === 'global_id') return flat.binary('+', context.firstGlobalId(dimension), localId[dimension]);
  return context.query(query, dimension);
}

function lowerZero(scope: Scope, { type }: Expression): Value {
  if (isSimple(type)) return flat.constant(scope.fn.registerType(type), 0);
  const address = scope.temporary(type);
  zeroObject(scope.builder, type, address);
  return address;
}

function constructObject(scope: Scope, { type, parts }: Construct): Value {
  const address = scope.temporary(type);
  const isWhole = type.kind === 'array' ? parts.length === type.length : !(type as StructType).union;
  if (!isWhole) zeroObject(scope.builder, type, address);
  parts.forEach((part, index) => {
    const target = flat.advance(address, type.kind === 'struct' ? type.fields[index].offset : index * part.type.size);
    if (part.kind === 'zero' && !isSimple(part.type)) zeroObject(scope.builder, part.type, target);
    else if (isSimple(part.type)) storeValue(scope, part.type, target, scope.value(part));
    else copyObject(scope.builder, part.type, target, scope.value(part));
  });
  return address;
}

/** A number as it is, and a pointer as its address. */
function comparable(scope: Scope, expression: Expression): Value {
  const value = scope.value(expression);
  return expression.type.kind === 'pointer' ? scope.pointers.addressOf(value) : value;
}

export function lowerExpression(scope: Scope, node: Expression): Value {
  switch (node.kind) {
    case 'constant':
      return node;
    case 'zero':
      return lowerZero(scope, node);
    case 'load':
      return readPlace(scope, node.place);
    case 'address':
      return pointerToPlace(scope, node.place);
    case 'offset':
      return scope.pointers.offset(scope.value(node.pointer), scope.value(node.index), node.type.target.size);
    case 'distance': {
      const bytes = flat.convert(
        scalars.int,
        flat.binary('-', comparable(scope, node.left), comparable(scope, node.right)),
      );
      return flat.binary('/', bytes, flat.constant(scalars.int, (node.left.type as PointerType).target.size));
    }
    case 'space':
      return spaceOf(scope, scope.value(node.operand));
    case 'unary':
      return flat.unary(node.operator, scope.value(node.operand));
    case 'intrinsic':
      return { ...node, operand: scope.value(node.operand) };
    case 'binary':
      return flat.binary(node.operator, scope.value(node.left), scope.value(node.right));
    case 'compare':
      return flat.compare(node.operator, comparable(scope, node.left), comparable(scope, node.right));
    case 'logical':
      return lowerLogical(scope, node.operator, scope.value(node.left), node.right);
    case 'select':
      return lowerSelect(scope, scope.value(node.condition), [node.whenTrue, node.whenFalse]);
    case 'convert':
      return lowerConvert(scope, node);
    case 'bitcast':
      return lowerBitcast(scope, node.type, scope.value(node.operand));
    case 'splat':
      return flat.splat(node.type, scope.value(node.operand));
    case 'swizzle':
      if (node.operand.kind === 'load') return readLanes(scope, node.operand.place, node.lanes);
      return flat.swizzle(scope.value(node.operand), node.lanes);
    case 'construct':
      return isNumeric(node.type)
        ? flat.construct(node.parts.map((part) => scope.value(part)))
        : constructObject(scope, node);
    case 'call':
      return lowerCall(scope, node) as Value;
    case 'workItem':
      return lowerWorkItem(scope, node);
  }
}

export function lowerCall(scope: Scope, { callee, args, location }: Call | Invoke): Value | undefined {
  const values = args.map((arg) => scope.value(arg));
  return scope.lowering.call(scope, callee, values, scope.userLocation(location));
}
