/**
 * The remedy for the driver fault `compared-zero-vectors`. Where SwiftShader's optimizer knows both sides of a
 * comparison of integer vectors, and a lane of one was taken from a vector of zeros, it gives false in every lane.
 * Dawn builds `clz` from such comparisons.
 */
import { type Expression, type FunctionDefinition, isIntegral } from '../../../../ir/index.js';
import { inventoryOf } from '../../../../transform/inventory.js';
import { ConstantHider } from './constant-hider.js';

export class ZeroVectorHider extends ConstantHider {
  protected override concerns(definition: FunctionDefinition): boolean {
    return inventoryOf(definition).testsVectors;
  }

  override expression(original: Expression): Expression {
    const node = super.expression(original);
    if (node.type.kind !== 'vector') return node;
    if (node.kind === 'compare' && isIntegral(node.left.type) && this.mayBeConstant(original)) {
      return { ...node, left: this.hide(node.left) };
    }
    if (node.kind === 'intrinsic' && node.name === 'clz' && this.mayBeConstant(original)) {
      return { ...node, operand: this.hide(node.operand) };
    }
    return node;
  }
}
