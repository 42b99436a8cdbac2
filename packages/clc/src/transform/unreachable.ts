/** Removes the statements that control cannot reach, such as those after a `return`. */
import { type Block, completes, type FunctionDefinition } from '../ir/index.js';
import { inventoryOf } from './inventory.js';
import { Rewriter } from './rewriter.js';

export class UnreachableRemover extends Rewriter {
  protected override concerns(definition: FunctionDefinition): boolean {
    return inventoryOf(definition).hasUnreachable;
  }

  override block(block: Block): Block {
    const last = block.findIndex((statement) => !completes(statement));
    return super.block(last < 0 ? block : block.slice(0, last + 1));
  }
}
