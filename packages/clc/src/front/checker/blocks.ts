/** Small transformations of statement lists. */
import {
  type Block,
  build,
  declaredBy,
  type Expression,
  type Location,
  type Mapper,
  mapStatement,
  type Statement,
  type Variable,
} from '../../ir/index.js';

/** A copy of the statement with each of its lists replaced. */
export function mapBlocks(statement: Statement, block: Mapper['block']): Statement {
  if (statement.kind !== 'if' && statement.kind !== 'loop' && statement.kind !== 'switch') return statement;
  return mapStatement(statement, { block, expression: (node) => node, place: (node) => node });
}

/** Moves the declarations of the chosen variables out of a list and into `hoisted`. */
export function hoist(block: Block, hoisted: Statement[], chosen: (variable: Variable) => boolean): Statement[] {
  return block.flatMap((statement): Statement | Statement[] => {
    const { kind, location } = statement;
    if (kind !== 'declare' && kind !== 'invoke' && kind !== 'atomic') return statement;
    const variable = declaredBy(statement);
    if (!variable || !chosen(variable)) return statement;
    hoisted.push({ kind: 'declare', variable, location });
    const assign = (value: Expression): Statement => ({
      kind: 'assign',
      place: build.variablePlace(variable),
      value,
      location,
    });
    if (kind === 'declare') return statement.value ? assign(statement.value) : [];
    const result = { ...variable };
    return [{ ...statement, result }, assign(build.read(result))];
  });
}

export function isJump({ kind }: Statement): boolean {
  return kind === 'break' || kind === 'continue' || kind === 'return';
}

export function when(condition: Expression, whenTrue: Block, location: Location): Statement {
  return { kind: 'if', condition, whenTrue, whenFalse: [], location };
}
