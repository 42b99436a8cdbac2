/** Checks statements, and writes them as IR. */
import { SourceError } from '../../diagnostics.js';
import { type Block, build, type Expression, scalars, voidType } from '../../ir/index.js';
import { loadPart } from '../../parts/load.js';
import type { Token } from '../lexer/token.js';
import type { ExpressionNode, IfNode, LoopNode, StatementNode } from '../parser/syntax.js';
import { guarded } from './blocks.js';
import { describeType } from './c-types.js';
import type { Context, FunctionState } from './context.js';
import { convertImplicitly, toCondition } from './conversions.js';
import { checkDeclaration } from './declarations.js';
import type { Labels } from './goto.js';
import { checkStaticAssertion } from './type-names.js';

export function checkStatement(context: Context, state: FunctionState, node: StatementNode): void {
  const { token } = node;
  switch (node.kind) {
    case 'declaration':
      checkDeclaration(context, node);
      break;
    case 'staticAssert':
      checkStaticAssertion(context, node);
      break;
    case 'block':
      context.scoped(() => {
        for (const statement of node.body) context.statement(statement);
      });
      break;
    case 'expression':
      context.operand(node.expression, true);
      break;
    case 'if':
      checkIf(context, node);
      break;
    case 'loop':
      context.scoped(() => checkLoop(context, node));
      break;
    case 'switch':
      loadPart('jumps').checkSwitch(context, labelsOf(state), node);
      break;
    case 'case':
      loadPart('jumps').checkCase(context, labelsOf(state), node);
      break;
    case 'break':
    case 'continue':
      if (!(node.kind === 'break' ? context.jumps.canBreak : context.jumps.canContinue)) {
        throw new SourceError(
          token,
          `'${node.kind}' is not inside a loop${node.kind === 'break' ? ' or a switch' : ''}`,
        );
      }
      context.emit({ kind: node.kind, location: token });
      break;
    default:
      if (!(node.kind === 'return' ? context.jumps.canReturn : context.jumps.canGoTo)) {
        throw new SourceError(token, `this statement expression cannot hold a ${node.kind}`);
      }
      if (node.kind === 'return') checkReturn(context, state, token, node.value);
      else checkLabel(context, labelsOf(state), token, node.kind === 'goto');
  }
}

function labelsOf(state: FunctionState): Labels {
  state.labels ??= new (loadPart('jumps').Labels)(state.entity.definition.location);
  return state.labels;
}

function checkLabel(context: Context, labels: Labels, name: Token, isGoto: boolean): void {
  const label = labels.get(name.text);
  if (!isGoto && label.id !== 0) throw new SourceError(name, `the label '${name.text}' is already defined`);
  context.emitAll([isGoto ? labels.goTo(label, name) : labels.place(label, name)]);
}

function checkReturn(context: Context, { entity }: FunctionState, location: Token, node?: ExpressionNode): void {
  const value = node && context.value(node);
  const returnsNothing = entity.result.ir === voidType;
  if (returnsNothing !== (!value || value.ir.type === voidType)) {
    const wanted = returnsNothing ? 'cannot return a value' : `must return '${describeType(entity.result)}'`;
    throw new SourceError(location, `'${entity.definition.name}' ${wanted}`);
  }
  const result = value && !returnsNothing ? convertImplicitly(context, value, entity.result, location) : undefined;
  context.emit({ kind: 'return', value: result, location });
}

/** After an error in the condition, the statements under it are still checked. */
function checkCondition(context: Context, node: ExpressionNode): Expression {
  const condition = context.diagnostics.attempt(() => toCondition(context.value(node), node.token));
  return condition ?? build.constant(scalars.bool, 0);
}

function checkBody(context: Context, node: StatementNode | undefined): Block {
  return node ? context.capture(() => context.statement(node)).block : [];
}

function checkIf(context: Context, node: IfNode): void {
  const condition = checkCondition(context, node.condition);
  const whenTrue = checkBody(context, node.whenTrue);
  context.emit({
    kind: 'if',
    condition,
    whenTrue,
    whenFalse: checkBody(context, node.whenFalse),
    location: node.token,
  });
}

function checkLoop(context: Context, node: LoopNode): void {
  const { token: location, start, condition, step: stepNode, unroll } = node;
  if (start) context.statement(start);
  const inHead = <T>(check: () => T) => context.withJumps({}, () => context.capture(check));
  const test = inHead(() => condition && checkCondition(context, condition));
  const step = inHead(() => stepNode && context.diagnostics.attempt(() => context.operand(stepNode, true))).block;
  const jumps = { ...context.jumps, canBreak: true, canContinue: true };
  const body = context.withJumps(jumps, () => checkBody(context, node.body));
  const goesOn = test.result?.kind === 'constant' && test.result.value ? undefined : test.result;

  if (location.text === 'do') {
    context.emit({ kind: 'loop', body, step: test.block, after: goesOn, unroll, location });
  } else if (test.block.length === 0) {
    context.emit({ kind: 'loop', before: goesOn, body, step, unroll, location });
  } else {
    const leave = goesOn ? [guarded(build.unary('!', goesOn), [{ kind: 'break', location }], location)] : [];
    context.emit({ kind: 'loop', body: [...test.block, ...leave, ...body], step, unroll, location });
  }
}
