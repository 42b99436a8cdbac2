/** The IR has no jump to the end of a block, so copied code leaves one by the `break` of a `switch` with one case. */
import { constant } from '../../ir/build.js';
import { type Block, type Statement, scalars } from '../../ir/index.js';
import { breakStatement, expand, generated } from '../nodes.js';

/** A statement that runs the block once, and that a `break` in it leaves. */
export function breakable(body: Block): Statement {
  const cases = [{ values: [], isDefault: true, body }];
  return { kind: 'switch', selector: constant(scalars.int, 0), cases, location: generated };
}

/** Puts a `break` in place of each jump of one kind that is outside any loop or switch, after what `before` gives. */
export function withBreaks(block: Block, kind: 'continue' | 'return', before = (_jump: Statement): Block => []): Block {
  return expand(block, (node) => {
    if (node.kind === kind) return [...before(node), breakStatement];
    if (node.kind !== 'if') return [node];
    const [whenTrue, whenFalse] = [node.whenTrue, node.whenFalse].map((arm) => withBreaks(arm, kind, before));
    return [{ ...node, whenTrue, whenFalse }];
  });
}
