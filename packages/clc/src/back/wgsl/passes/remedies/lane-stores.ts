/**
 * The remedy for the driver fault `early-lane-stores`. Where a private array of vectors starts as constants and a
 * constant is later stored to one lane, NVIDIA's compiler lets reads before the store see it. So what is stored to a
 * lane in a private array is hidden from the driver, if it may be a constant.
 */
import { bitcast } from '../../../../ir/build.js';
import {
  type Block,
  type FunctionDefinition,
  isIntegral,
  type NumericType,
  type Place,
  type Statement,
  scalars,
} from '../../../../ir/index.js';
import { inventoryOf } from '../../../../transform/inventory.js';
import { isStep } from '../../../../transform/places.js';
import { ConstantHider } from './constant-hider.js';

function mayLieInArray(place: Place): boolean {
  return isStep(place) ? place.kind === 'index' || mayLieInArray(place.base) : place.kind === 'deref';
}

export class LaneStoreHider extends ConstantHider {
  protected override concerns(definition: FunctionDefinition): boolean {
    return inventoryOf(definition).assignsPrivateLane;
  }

  override statement(node: Statement): Block {
    if (node.kind !== 'assign') return super.statement(node);
    const { place } = node;
    const isExposed = place.kind === 'lane' && place.space === 'private' && mayLieInArray(place);
    if (!isExposed || !this.mayBeConstant(node.value)) return super.statement(node);
    const value = this.expression(node.value);
    const type = value.type as NumericType;
    const hidden = isIntegral(type) ? this.hide(value) : bitcast(type, this.hide(bitcast(scalars.uint, value)));
    return [{ ...node, place: this.place(place), value: hidden }];
  }
}
