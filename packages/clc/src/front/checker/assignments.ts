/** Assignment, compound assignment, `++` and `--`. */
import { SourceError } from '../../diagnostics.js';
import { build, type Expression, lanesOf, type Mapper, mapExpression, mapPlace, scalars } from '../../ir/index.js';
import type { Token } from '../lexer/token.js';
import type { AssignmentNode, ExpressionNode, UnaryNode } from '../parser/syntax.js';
import { describeType, plainValue, type Reference, type Value } from './c-types.js';
import type { Context } from './context.js';
import { convertImplicitly, toValue } from './conversions.js';
import { applyBinary } from './operators.js';

function assignable(context: Context, node: ExpressionNode, operator: Token): Reference {
  const target = context.operand(node);
  const refuse = (what: string) => new SourceError(operator, `'${operator.text}' cannot change ${what}`);
  if ('ir' in target) throw refuse('a temporary value');
  if (target.place.space === 'constant' || target.type.isConst) {
    const name = node.kind === 'name' ? `'${node.token.text}'` : 'this object';
    throw refuse(`${name}, which is ${target.place.space === 'constant' ? 'in constant memory' : 'const'}`);
  }
  if (target.type.ir.kind === 'array') throw refuse(`a whole array ('${describeType(target.type)}')`);
  if (target.lanes && new Set(target.lanes).size < target.lanes.length) throw refuse('one component twice');
  return target;
}

/** Stores the value, and gives the value of the assignment unless that is `discarded`. */
function store(context: Context, target: Reference, value: Value, location: Token, discarded: boolean): Value {
  const { type, place, lanes } = target;
  const converted = convertImplicitly(context, value, type, location);
  const ir = discarded && !lanes ? converted : context.keep(converted, location);
  if (!lanes) {
    context.emit({ kind: 'assign', place, value: ir, location });
    return { type, ir };
  }
  const vector = mapPlace(place, pinIndices(context, location));
  lanes.forEach((lane, index) => {
    if (lane >= lanesOf(vector.type)) return;
    const part = lanes.length > 1 ? build.swizzle(ir, [index]) : ir;
    context.emit({ kind: 'assign', place: build.lanePlace(vector, lane), value: part, location });
  });
  return { type, ir };
}

/** Evaluates a place's indices once, since a store to one lane might change them before the next. */
function pinIndices(context: Context, location: Token): Omit<Mapper, 'block'> {
  const map: Omit<Mapper, 'block'> = {
    place: (place) => mapPlace(place, map),
    expression(node: Expression) {
      if (node.kind === 'offset' || node.kind === 'address') return mapExpression(node, map);
      if (node.kind === 'convert' && node.type.kind === 'pointer') return mapExpression(node, map);
      return node.kind === 'load' && node.place.kind === 'variable' ? node : context.keep(node, location, 'index');
    },
  };
  return map;
}

export function checkAssignment(context: Context, node: AssignmentNode, discarded: boolean): Value {
  const { token } = node;
  const target = assignable(context, node.left, token);
  const right = context.value(node.right);
  const value = token.text === '=' ? right : applyBinary(token.text.slice(0, -1), toValue(target, token), right, token);
  return store(context, target, value, token, discarded);
}

export function checkIncrement(context: Context, node: UnaryNode, discarded: boolean): Value {
  const { token } = node;
  const target = assignable(context, node.operand, token);
  const current = toValue(target, token);
  const yieldsOld = node.kind === 'postIncrement' && !discarded;
  const old = yieldsOld ? { type: current.type, ir: context.keep(current.ir, token, 'old') } : current;
  const next = applyBinary(token.text[0], old, plainValue(build.constant(scalars.int, 1)), token);
  const stored = store(context, target, next, token, discarded || yieldsOld);
  return yieldsOld ? old : stored;
}
