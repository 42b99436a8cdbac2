/**
 * Type checking and lowering, in one pass from the syntax tree to the IR. The rules are in the modules beside this one;
 * they call back into one another through the `Context`.
 */
import type { Diagnostics } from '../../diagnostics.js';
import type { ExpressionNode, ExternalNode, StatementNode } from '../parser/syntax.js';
import type { Operand, Value } from './c-types.js';
import { type CheckerSettings, Context, type FunctionEntity, type FunctionState } from './context.js';
import { toValue } from './conversions.js';
import { checkDeclaration } from './declarations.js';
import { checkExpression } from './expressions.js';
import { checkCallGraph, defineFunction } from './functions.js';
import { checkStatement } from './statements.js';
import { checkStaticAssertion } from './type-names.js';

class Checker extends Context {
  operand(node: ExpressionNode, discarded = false): Operand {
    return checkExpression(this, node, discarded);
  }

  value(node: ExpressionNode, discarded = false): Value {
    return toValue(checkExpression(this, node, discarded), node.token);
  }

  statement(node: StatementNode): void {
    try {
      checkStatement(this, this.current as FunctionState, node);
    } catch (error) {
      this.diagnostics.report(error);
    }
  }
}

function checkExternal(context: Context, node: ExternalNode): void {
  if (node.kind === 'definition') defineFunction(context, node);
  else if (node.kind === 'declaration') checkDeclaration(context, node);
  else checkStaticAssertion(context, node);
}

/** Checks a translation unit, and gives the functions that it defines. They are whole only if there was no error. */
export function check(
  nodes: readonly ExternalNode[],
  settings: CheckerSettings,
  diagnostics: Diagnostics,
): FunctionEntity[] {
  const checker = new Checker(settings, diagnostics);
  for (const node of nodes) {
    const step = () => checkExternal(checker, node);
    if (settings.isolatesUnsupported) diagnostics.isolate(step);
    else diagnostics.attempt(step);
  }
  checkCallGraph(checker);
  return checker.functions.filter((entity) => entity.bodyStart);
}

export function isKernel(entity: FunctionEntity): boolean {
  return entity.definition.role === 'kernel';
}
