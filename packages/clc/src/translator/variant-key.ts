/** Which shader a launch needs. */
import { LimitError } from '@kernelport/core';
import { alignUp, bindingsOf, type DeviceLimits, type Launch, type Size3 } from '@kernelport/core/plugin';
import { blockBytes, noLeader } from '../back/wgsl/abi.js';
import type { Specialization, ViewAlignment } from '../back/wgsl/passes/shader.js';
import type { KernelFacts } from '../compilers/wgsl.js';
import { chooseGroupSize, type MutableSize3 } from './group-size.js';
import type { Views } from './views.js';

/** Ids have 32 bits. */
const MAX_ITEMS = 2 ** 32 - 1;

/** A `Specialization` as the flat list that `VariantCache` compares. */
export type VariantKey = [
  x: number,
  y: number,
  z: number,
  partialGroups: boolean,
  globalOffset: boolean,
  views: ViewAlignment,
  packLeaders: string,
  ...leadersThenLocalBytes: number[],
];

const LISTS_START = 7;

export function specializationOf([
  x,
  y,
  z,
  partialGroups,
  globalOffset,
  views,
  packLeaders,
  ...lists
]: VariantKey): Specialization {
  const [leaders, localBytes] = [lists.slice(0, lists.length / 2), lists.slice(lists.length / 2)];
  const packs = packLeaders ? packLeaders.split(',').map(Number) : [];
  return { groupSize: [x, y, z], partialGroups, globalOffset, views, leaders, packs, localBytes };
}

/** Works out the keys of one kernel's launches, without allocating. */
export class KeyMaker {
  readonly #key: VariantKey;
  readonly #defaultSize: MutableSize3 = [1, 1, 1];
  /** The global size that the default size was chosen for. */
  readonly #chosenFor: MutableSize3 = [0, 0, 0];

  constructor(
    private readonly kernel: KernelFacts,
    private readonly limits: DeviceLimits,
    /** Fitted to the latest launch. */
    readonly views: Views,
  ) {
    const { length } = kernel.signature.parameters;
    this.#key = [1, 1, 1, false, false, 'none', '', ...new Array<number>(2 * length).fill(0)];
  }

  /** The key is valid until the next call. */
  keyFor(launch: Launch): VariantKey {
    const { global, offset } = launch;
    const { signature, seesGroups } = this.kernel;
    const key = this.#key;
    const given = launch.local ?? signature.groupSize;
    const groupSize = given ?? this.#defaultSizeFor(global);
    for (let i = 0; i < 3; i++) {
      if (alignUp(global[i], groupSize[i]) + (offset?.[i] ?? 0) > MAX_ITEMS + 1 || global[i] > MAX_ITEMS) {
        throw new LimitError(`Kernel '${signature.name}': on WebGPU, global size plus offset must be below 2^32.`);
      }
      key[i] = groupSize[i];
    }
    this.views.fit(launch.regions);
    key[3] = !given && !seesGroups;
    key[4] = offset !== undefined && (offset[0] !== 0 || offset[1] !== 0 || offset[2] !== 0);
    key[5] = this.views.alignment;
    key[6] = this.views.packLeaders;
    const bindings = bindingsOf(launch, signature);
    const { length } = signature.parameters;
    for (let i = 0; i < length; i++) {
      const binding = bindings[i];
      const isNull = launch.regions[i] === undefined && signature.parameters[i].kind === 'buffer';
      key[LISTS_START + i] = isNull ? noLeader : this.views.leaders[i];
      if (binding?.kind === 'local') key[LISTS_START + length + i] = alignUp(binding.byteLength || 1, blockBytes);
    }
    return key;
  }

  #defaultSizeFor(global: Size3): Size3 {
    const known = this.#chosenFor;
    if (global[0] !== known[0] || global[1] !== known[1] || global[2] !== known[2]) {
      chooseGroupSize(global, this.kernel.seesGroups, this.limits, this.#defaultSize);
      for (let i = 0; i < 3; i++) known[i] = global[i];
    }
    return this.#defaultSize;
  }
}
