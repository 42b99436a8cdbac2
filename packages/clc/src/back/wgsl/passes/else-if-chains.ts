/** WGSL counts each `else if` as a level of nesting, so a long chain of them is written as a row of `if`s. */
import { constant, logical, read } from '../../../ir/build.js';
import { type Block, type If, type Statement, scalars } from '../../../ir/index.js';
import { hoistShared } from '../../../transform/hoist.js';
import { declare, ifStatement, set, temporary } from '../../../transform/nodes.js';

/** The `if`s share a flag, which the first one that matches clears. */
export function chainAsRow(chain: readonly If[]): Block {
  const pending = temporary('unmatched', scalars.bool);
  const whilePending = (body: Block): Statement =>
    body.length === 1 && body[0].kind === 'if'
      ? { ...body[0], condition: logical('&&', read(pending), body[0].condition) }
      : ifStatement(read(pending), body);
  const arms = chain.map((arm, i): Block => {
    const whenTrue = [set(pending, constant(scalars.bool, 0)), ...arm.whenTrue];
    return [...(i > 0 ? chain[i - 1].whenFalse.slice(0, -1) : []), { ...arm, whenTrue, whenFalse: [] }];
  });
  const row = hoistShared([...arms, chain[chain.length - 1].whenFalse]);
  return [
    declare(pending, constant(scalars.bool, 1)),
    ...row.flatMap(({ declarations, body }) => [...declarations, whilePending(body)]),
  ];
}
