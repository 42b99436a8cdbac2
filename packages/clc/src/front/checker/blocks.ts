/** Small helpers for the statement lists that the checker builds. */
import {
  type Block,
  type Expression,
  type Location,
  type Mapper,
  mapStatement,
  type Statement,
} from '../../ir/index.js';

/** A copy of the statement with each of its lists replaced. */
export function mapBlocks(statement: Statement, block: Mapper['block']): Statement {
  if (statement.kind !== 'if' && statement.kind !== 'loop' && statement.kind !== 'switch') return statement;
  return mapStatement(statement, { block, expression: (node) => node, place: (node) => node });
}

export function isJump({ kind }: Statement): boolean {
  return kind === 'break' || kind === 'continue' || kind === 'return';
}

/** Whether the end of a list cannot be reached from its last statement. */
export function endsInJump(block: Block, jumps = isJump): boolean {
  const last = block.at(-1);
  if (last?.kind === 'if') return endsInJump(last.whenTrue, jumps) && endsInJump(last.whenFalse, jumps);
  return last !== undefined && jumps(last);
}

export function guarded(condition: Expression, whenTrue: Block, location: Location): Statement {
  return { kind: 'if', condition, whenTrue, whenFalse: [], location };
}
