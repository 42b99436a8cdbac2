/** Checks an expression: its side effects become statements, and what is left is its value. */
import { SourceError, UnsupportedError } from '../../diagnostics.js';
import { fitValue } from '../../ir/fold.js';
import {
  build,
  type Expression,
  lanesOf,
  pointerTo,
  scalars,
  type Variable,
  type VectorType,
  voidType,
} from '../../ir/index.js';
import { loadPart } from '../../parts/load.js';
import { characterValue, numberValue } from '../lexer/literals.js';
import { quote, type Token, tokenAt } from '../lexer/token.js';
import {
  type BinaryNode,
  type ExpressionNode,
  type GenericNode,
  type Initializer,
  leftSpine,
  type MeasureNode,
  type StatementNode,
  type StringNode,
  type UnaryNode,
} from '../parser/syntax.js';
import { addressOf, checkIndex, checkMember, dereference } from './access.js';
import { checkAssignment, checkIncrement } from './assignments.js';
import {
  arrayType,
  type CType,
  dependsOnAddressWidth,
  describeType,
  type Operand,
  plainValue,
  type Value,
} from './c-types.js';
import { checkCall } from './calls.js';
import type { Context } from './context.js';
import { convertExplicitly } from './conversions.js';
import { checkInitializer, checkVectorLiteral } from './initializers.js';
import { applyBinary, applyUnary, checkConditional, checkLogical, voidValue } from './operators.js';
import { MEMORY_CONSTANTS } from './primitives.js';
import { BLOCKS_UNSUPPORTED, requireComplete, resolveTypeName, typeOfSubject, typeOfValue } from './type-names.js';

export function checkExpression(context: Context, node: ExpressionNode, discarded: boolean): Operand {
  const siblings = context.height;
  context.height = 0;
  const operand = checkNode(context, node, discarded);
  const result = 'ir' in operand ? context.limitHeight(operand, node.token) : operand;
  context.height = Math.max(siblings, context.height);
  return result;
}

function checkNode(context: Context, node: ExpressionNode, discarded: boolean): Operand {
  const { token } = node;
  switch (node.kind) {
    case 'name':
      return checkName(context, token);
    case 'number':
      return plainValue(checkNumber(context, token));
    case 'character':
      return plainValue(build.constant(scalars.int, characterValue(token)));
    case 'string':
      return checkString(context, node);
    case 'unary':
      return checkUnary(context, node);
    case 'preIncrement':
    case 'postIncrement':
      return checkIncrement(context, node, discarded);
    case 'binary':
      return checkBinary(context, node);
    case 'assignment':
      return checkAssignment(context, node, discarded);
    case 'conditional':
      return checkConditional(context, node);
    case 'call':
      return checkCall(context, node, discarded);
    case 'index':
      return checkIndex(context, node);
    case 'member':
      return checkMember(context, node);
    case 'measure':
      return plainValue(build.constant(scalars.uint, measure(context, node)));
    case 'comma':
      return checkComma(context, node.operands, discarded);
    case 'cast':
      return checkCast(context, resolveTypeName(context, node.type), node.operand, token);
    case 'vectorLiteral':
      return plainValue(
        checkVectorLiteral(context, resolveTypeName(context, node.type).ir as VectorType, node.parts, token),
      );
    case 'compoundLiteral':
      return checkCompoundLiteral(context, resolveTypeName(context, node.type), node.initializer);
    case 'generic':
      return context.operand(chooseGeneric(context, node), discarded);
    case 'blockLiteral':
      throw new UnsupportedError(token, BLOCKS_UNSUPPORTED);
    case 'assembly':
      throw new UnsupportedError(token, 'inline assembly is not supported on this device');
    case 'statements':
      return checkStatementExpression(context, node.body, token);
  }
}

function checkName(context: Context, token: Token): Operand {
  const { text } = token;
  const entity = context.lookUp(token);
  if (entity?.kind === 'variable') {
    entity.used = true;
    const own = build.variablePlace(entity.variable, token);
    const place = entity.isGlobal
      ? build.deref(build.convert(pointerTo(own.type, 'global'), build.address(own)), token)
      : own;
    return { type: entity.type, place, known: entity.known };
  }
  if (entity?.kind === 'enumerator') return plainValue(entity.value);
  if (entity) throw new SourceError(token, `'${text}' is a function, and OpenCL C has no function pointers`);
  if (text === 'true' || text === 'false') return plainValue(build.constant(scalars.bool, text === 'true' ? 1 : 0));
  const ordering = MEMORY_CONSTANTS.get(text);
  if (ordering !== undefined) return plainValue(build.constant(scalars.int, ordering));
  if (text === 'memory_scope_all_svm_devices') {
    throw new UnsupportedError(
      token,
      `'${text}' cannot be used: shared virtual memory is not supported on this device`,
    );
  }
  if (text === '__func__' && context.current) {
    const pieces = [tokenAt(token, 'string', quote(context.current.entity.definition.name), false)];
    return checkString(context, { kind: 'string', token, pieces });
  }
  const halfConstant =
    !context.settings.reflecting && /^HALF_|^M_\w+_H$/.test(text) && loadPart('half').halfConstant(text);
  if (halfConstant) return plainValue(halfConstant);
  // Once is enough for a misspelt name.
  context.scope.names.set(text, { kind: 'invalid' });
  throw new SourceError(token, `unknown name '${text}'`);
}

function checkNumber(context: Context, token: Token): Expression {
  const literal = numberValue(token);
  if (literal.kind === 'integer') return build.constant(literal.type, literal.value);
  const { fp64, singlePrecisionConstants } = context.settings;
  const isDouble = literal.suffix !== 'f' && fp64 === 'native' && !singlePrecisionConstants;
  const type = literal.suffix === 'h' ? scalars.half : isDouble ? scalars.double : scalars.float;
  if (!Number.isFinite(fitValue(literal.value, type))) {
    context.diagnostics.warning(token, `${token.text} is too large for '${type.name}', and becomes infinity`);
  }
  return build.constant(type, literal.value);
}

function checkString(context: Context, node: StringNode): Operand {
  const { type, ir } = checkInitializer(context, arrayType({ ir: scalars.char, space: 'constant' }, 0), node);
  const variable: Variable = { name: 'text', type: type.ir, space: 'constant', initializer: ir, location: node.token };
  return { type, place: build.variablePlace(variable, node.token) };
}

function checkUnary(context: Context, { token, operand }: UnaryNode): Operand {
  if (token.text === '&') return addressOf(context.operand(operand), token);
  const value = context.value(operand);
  return token.text === '*' ? dereference(value, token) : applyUnary(token, value);
}

function checkBinary(context: Context, node: BinaryNode): Value {
  const { first, steps } = leftSpine(node);
  let value = context.value(first);
  for (let i = 0; i < steps.length; i++) {
    const { token, right } = steps[i];
    value =
      token.text === '&&' || token.text === '||'
        ? checkLogical(context, steps[i], value)
        : applyBinary(token.text, value, context.value(right), token);
    if (i < steps.length - 1) value = context.limitHeight(value, token);
  }
  return value;
}

function measure(context: Context, { token, subject }: MeasureNode): number {
  const type = requireComplete(typeOfSubject(context, subject), token, `the operand of '${token.text}'`);
  if (context.settings.reflecting && dependsOnAddressWidth(type)) {
    throw new SourceError(token, 'only the driver knows the size of this type');
  }
  if (token.text === 'sizeof') return type.ir.size;
  if (token.text !== 'vec_step') return type.align ?? type.ir.align;
  if (type.ir.kind !== 'scalar' && type.ir.kind !== 'vector')
    throw new SourceError(token, "'vec_step' needs a scalar or a vector");
  return lanesOf(type.ir) === 3 ? 4 : lanesOf(type.ir);
}

function chooseGeneric(context: Context, { token, subject, choices }: GenericNode): ExpressionNode {
  const given = typeOfValue(context, subject);
  const chosen =
    choices.find(({ type }) => type && resolveTypeName(context, type).ir === given.ir) ??
    choices.find(({ type }) => !type);
  if (!chosen) throw new SourceError(token, `'_Generic' has no choice for '${describeType(given)}'`);
  return chosen.value;
}

function checkCast(context: Context, type: CType, operand: ExpressionNode, token: Token): Value {
  if (type.ir !== voidType) return { type, ir: convertExplicitly(context.value(operand), type, token) };
  context.operand(operand, true);
  return voidValue;
}

function checkCompoundLiteral(context: Context, declared: CType, node: Initializer): Operand {
  if (declared.ir.kind !== 'array') requireComplete(declared, node.token, 'a literal');
  const value = checkInitializer(context, declared, node);
  const { type, ir } = value;
  if (!context.current && type.ir.kind !== 'array') return value;
  const known = build.constantLanes(ir) && type.isConst ? ir : undefined;
  return { type, place: context.temporary('literal', type.ir, node.token, ir), known };
}

/** GNU's `({ …; value; })`. */
function checkStatementExpression(context: Context, body: readonly StatementNode[], token: Token): Value {
  if (!context.current) throw new SourceError(token, 'a statement expression can only be used in a function');
  const last = body.at(-1);
  const check = () => {
    for (const statement of last?.kind === 'expression' ? body.slice(0, -1) : body) context.statement(statement);
    return last?.kind === 'expression' ? context.value(last.expression) : voidValue;
  };
  return context.scoped(() => context.withJumps({ ...context.jumps, canGoTo: false, switch: undefined }, check));
}

function checkComma(context: Context, operands: readonly ExpressionNode[], discarded: boolean): Value {
  const dropped = operands.slice(0, -1);
  const idle = dropped.find(({ kind }) => kind === 'number' || kind === 'name');
  if (idle) {
    context.diagnostics.warning(idle.token, "',' drops this value. A vector needs its type in front: (float2)(x, y)");
  }
  for (const operand of dropped) context.operand(operand, true);
  return context.value(operands[operands.length - 1], discarded);
}
