/**
 * A kernel with sub-groups brings all its items to each barrier, those too that the source would not bring there. So that
 * the checked device still finds those, the others report that they have come by themselves.
 */
import { type Block, type FunctionDefinition, libraryFile, type Statement, voidType } from '../../ir/index.js';
import { native } from '../../transform/nodes.js';
import { Rewriter } from '../../transform/rewriter.js';

export const arrival: FunctionDefinition = native('arrival', voidType);

/** Puts a call of `arrival` before each of the user's barriers. */
export class ArrivalReporter extends Rewriter {
  override statement(node: Statement): Block {
    const { kind, location } = node;
    if (kind !== 'barrier' || location.file === libraryFile) return super.statement(node);
    return [{ kind: 'invoke', callee: arrival, args: [], location }, node];
  }
}
