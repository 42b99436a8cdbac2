import { ComputeBuffer } from '../../buffer.js';
import type { ValueBinding } from '../../contract/binding.js';
import type { ValueParameter } from '../../contract/signature.js';
import { bytesOf } from '../../layout/arrays.js';
import { explainMismatch, writeValue } from '../../layout/values.js';
import { LocalMemory } from '../local.js';
import { type PendingLaunch, Slot, type SlotOwner } from './slot.js';

/** A scalar, vector or struct, which is encoded into the launch's values. */
export class ValueSlot extends Slot<ValueParameter> {
  readonly initialBinding: ValueBinding;
  readonly #littleEndian: boolean;
  /** The length of the last argument that was given as raw bytes. */
  #rawBytes = 0;

  constructor(parameter: ValueParameter, index: number, owner: SlotOwner) {
    super(parameter, index, owner);
    this.#littleEndian = owner.device.byteOrder === 'little';
    this.initialBinding = { kind: 'value', offset: parameter.offset, byteLength: parameter.size };
  }

  protected bindArgument(value: unknown, launch: PendingLaunch): void {
    const { type, offset } = this.parameter;
    if (type === undefined) {
      this.#bindBytes(value, launch);
      return;
    }
    try {
      writeValue(launch.view, offset, type, value, this.#littleEndian);
    } catch (error) {
      const isMemory = value instanceof ComputeBuffer || value instanceof LocalMemory;
      throw isMemory ? this.refusal('is passed by value', value) : explainMismatch(error, this.subject);
    }
  }

  /** A copy, so that changing the original later changes nothing. */
  override remember(value: unknown): unknown {
    return typeof value === 'object' ? structuredClone(value) : value;
  }

  #bindBytes(value: unknown, launch: PendingLaunch): void {
    const { offset, size } = this.parameter;
    if (!ArrayBuffer.isView(value) || value.byteLength === 0 || value.byteLength > size) {
      const demand = `has a layout that only the driver knows, so it takes a typed array of up to ${size} bytes`;
      throw this.refusal(demand, value);
    }
    const { byteLength } = value;
    bytesOf(launch.view).set(bytesOf(value), offset);
    if (byteLength === this.#rawBytes) return;
    this.#rawBytes = byteLength;
    launch.setBinding(this.index, { kind: 'value', offset, byteLength }, byteLength);
  }
}
