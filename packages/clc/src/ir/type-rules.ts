/** The types that each kind of node must have, as `expressions.ts` and `statements.ts` describe them. */
import type { Construct, Expression, Place } from './expressions.js';
import type { FunctionDefinition } from './module.js';
import type { Statement, Switch } from './statements.js';
import { elementOf, isNumeric, lanesOf, maskOf, scalars, type Type, voidType } from './types.js';

const { bool, int, uint } = scalars;

function isIndex({ type }: Expression): boolean {
  return type === int || type === uint;
}

function isCondition(node: Expression | undefined): boolean {
  return !node || node.type === bool;
}

function pointsTo({ type }: Expression, place: Place): boolean {
  return type.kind === 'pointer' && type.target === place.type && type.space === place.space;
}

function accepts({ parameters }: FunctionDefinition, args: readonly Expression[]): boolean {
  return args.length === parameters.length && args.every(({ type }, index) => type === parameters[index].type);
}

function converts(from: Type, to: Type): boolean {
  if (from === to || to === bool || lanesOf(from) !== lanesOf(to)) return false;
  if (from.kind === 'pointer') return to.kind === 'pointer' || to === uint;
  return to.kind === 'pointer' ? from === uint : isNumeric(from) && isNumeric(to);
}

function partsFit({ type, parts }: Construct): boolean {
  if (type.kind === 'vector') {
    const lanes = parts.reduce((sum, part) => sum + lanesOf(part.type), 0);
    return lanes === type.lanes && parts.every((part) => isNumeric(part.type) && elementOf(part.type) === type.element);
  }
  if (type.kind === 'array') return parts.length <= type.length && parts.every((part) => part.type === type.element);
  if (type.kind !== 'struct') return false;
  if (type.opaque) return parts.length === 1;
  if (type.union) return parts.length === 1 && type.fields.some((field) => field.type === parts[0].type);
  return parts.length === type.fields.length && parts.every((part, index) => part.type === type.fields[index].type);
}

function casesAreDistinct({ cases }: Switch): boolean {
  const values = cases.flatMap((entry) => entry.values);
  return new Set(values).size === values.length && cases.filter((entry) => entry.isDefault).length === 1;
}

/** Whether an expression's type fits those of its direct operands. */
export function isWellTyped(node: Expression): boolean {
  const { type } = node;
  switch (node.kind) {
    case 'constant':
      return (typeof node.value === 'bigint') === (type === scalars.long || type === scalars.ulong);
    case 'load':
      return type === node.place.type && type !== voidType;
    case 'binary':
      return type !== bool && node.left.type === type && node.right.type === type;
    case 'convert':
      return converts(node.operand.type, type);
    case 'offset':
      return node.pointer.type === type && isIndex(node.index);
    case 'compare': {
      const operands = node.left.type;
      const result = operands.kind === 'vector' ? maskOf(operands) : bool;
      return type === result && operands !== bool && node.right.type === operands;
    }
    case 'zero':
      return type !== voidType && type.kind !== 'scalar';
    case 'address':
      return node.place.kind !== 'lane' && pointsTo(node, node.place);
    case 'distance':
      return type === int && node.left.type.kind === 'pointer' && node.right.type === node.left.type;
    case 'space':
      return type === uint && node.operand.type.kind === 'pointer';
    case 'unary':
      return node.operand.type === type && (node.operator === '!') === (type === bool);
    case 'intrinsic':
      return node.operand.type === type;
    case 'logical':
      return type === bool && isCondition(node.left) && isCondition(node.right);
    case 'select': {
      const chooses = isCondition(node.condition) || (type.kind === 'vector' && node.condition.type === maskOf(type));
      return chooses && node.whenTrue.type === type && node.whenFalse.type === type;
    }
    case 'bitcast':
      return isNumeric(node.operand.type) && node.operand.type.size === type.size;
    case 'splat':
      return node.operand.type === node.type.element;
    case 'swizzle': {
      const vector = node.operand.type;
      const picksLanes = vector.kind === 'vector' && node.lanes.every((lane) => lane < vector.lanes);
      return picksLanes && elementOf(node.type) === vector.element && lanesOf(type) === node.lanes.length;
    }
    case 'construct':
      return partsFit(node);
    case 'call':
      return node.callee.pure && type === node.callee.result && accepts(node.callee, node.args);
    case 'workItem':
      return type === uint;
  }
}

/** Whether a place's type is that of the thing which it names. */
export function isWellTypedPlace(node: Place): boolean {
  if (node.kind === 'variable') return node.type === node.variable.type;
  if (node.kind === 'deref') return pointsTo(node.pointer, node);
  const whole = node.base.type;
  if (node.kind === 'field') return whole.kind === 'struct' && whole.fields[node.field]?.type === node.type;
  if (node.kind === 'index') return whole.kind === 'array' && whole.element === node.type && isIndex(node.index);
  return whole.kind === 'vector' && whole.element === node.type && node.lane < whole.lanes;
}

/** Whether a statement's own expressions have the types that it needs, in a function that returns `result`. */
export function isWellTypedStatement(node: Statement, result: Type): boolean {
  switch (node.kind) {
    case 'declare':
      return !node.value || node.value.type === node.variable.type;
    case 'assign':
    case 'atomic':
      return node.value.type === node.place.type;
    case 'invoke':
      return accepts(node.callee, node.args);
    case 'if':
      return isCondition(node.condition);
    case 'loop':
      return isCondition(node.before) && isCondition(node.after);
    case 'switch':
      return isIndex(node.selector) && casesAreDistinct(node);
    case 'return':
      return (node.value?.type ?? voidType) === result;
    default:
      return true;
  }
}
