/**
 * Compiles a kernel from the IR to WebAssembly. One thread runs a whole work-group, in *batches*: up to 16 neighbouring
 * work-items side by side in SIMD lanes.
 *
 * 1. `lower/` inlines it into the flat form of `flat/`, adding the checks if they are wanted.
 * 2. `passes/` cut it at its barriers, find what differs among neighbouring items, and put loops over items around it.
 * 3. `emit/` writes instructions for a batch of items at a time, through `encoder/`.
 */

import { alignUp, type KernelSignature } from '@kernelport/core/plugin';
import type { ValidKernel } from '../../ir/index.js';
import { summarize } from '../../transform/summary.js';
import { ALIGNMENT, type CheckTables, valuesOffset } from './abi.js';
import type { Batching } from './batching.js';
import { type Prepared, storageOf, writeModule } from './emit/module.js';
import type { FlatKernel, Procedure, Register } from './flat/nodes.js';
import { forEachStep } from './flat/walk.js';
import { lowerKernel } from './lower/functions.js';
import { type KernelOptions, ModuleState, type PrintSite } from './lower/module-state.js';
import { OffsetAllocator } from './offset-allocator.js';
import { analyzeLiveness } from './passes/liveness.js';
import { prune } from './passes/prune.js';
import { type Region, splitIntoRegions } from './passes/regions.js';
import { Batch, loopOverGroups } from './passes/schedule.js';
import { placeSlots, promoteSlots } from './passes/slots.js';
import { Uniformity } from './passes/uniformity.js';
import { chooseWidth } from './passes/width.js';

export interface CompiledKernel {
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** The size of a thread's context up to the local arguments. */
  readonly staticBytes: number;
  /** The size of a batch's frame. */
  readonly frameBytes: number;
  /** Whether every batch of a group needs its own frame, as it does across a barrier. */
  readonly keepsFrames: boolean;
  readonly prints: readonly PrintSite[];
  readonly checks: CheckTables | undefined;
}

interface Analysis {
  readonly batch: Batch;
  readonly frame: OffsetAllocator;
  readonly regions: readonly Region[];
  readonly uniformity: Uniformity;
}

/** A kernel that has been lowered, and can be written for several batchings. */
export class KernelCompiler {
  /** The widest batch that pays. */
  readonly bestWidth: number;
  readonly #module: ModuleState;
  readonly #kernel: FlatKernel;
  /** The analysis by which the width was chosen, if it holds for full batches of any width but 1. */
  #trial: Analysis | undefined;

  constructor(definition: ValidKernel, signature: KernelSignature, options: KernelOptions) {
    this.#module = new ModuleState(
      definition,
      options,
      valuesOffset(signature.parameters.length) + signature.valueBytes,
    );
    const kernel = lowerKernel(this.#module, definition, signature);
    this.#kernel = { ...kernel, body: promoteSlots(prune(kernel.body)) };
    // Side by side, items would interleave their printed lines, and one could wait for ever on a lock that another holds.
    const { prints, hasExchange } = summarize(definition);
    this.bestWidth = options.checked || prints || hasExchange ? 1 : this.#chooseWidth();
  }

  compile(batching: Batching, sharedMemory: boolean): CompiledKernel {
    const { options, prints, checks } = this.#module;
    const { width } = batching;
    const { batch, frame, regions, uniformity } =
      (width > 1 && !batching.ragged && this.#trial) || this.#analyze(batching);
    this.#trial = undefined;
    const offsets = reserveSpills(regions, frame, (register) => storageOf(register, uniformity, width));
    const frameBytes = alignUp(frame.size, frame.alignment);
    const keepsFrames = regions.length > 1;
    const loops = new Map(
      regions.map((region) => [region.id, batch.loopOverItems(region, width, keepsFrames ? frameBytes : 0, options)]),
    );
    const batched = new Set(loops.values());
    const statics = new OffsetAllocator(this.#module.statics.size);
    const bytes = writeModule(loopOverGroups(loops, options), {
      byteOrder: options.byteOrder,
      sharedMemory,
      spills: { frame: batch.frame, offsets },
      statics,
      prepare: (procedure) =>
        batched.has(procedure) ? { procedure, width, uniformity } : prepareForOneItem(procedure, statics),
    });
    const staticBytes = alignUp(statics.size, ALIGNMENT);
    return { bytes, staticBytes, frameBytes, keepsFrames, prints, checks: options.checked ? checks : undefined };
  }

  #analyze({ width, ragged }: Batching): Analysis {
    const batch = new Batch(this.#kernel);
    const frame = new OffsetAllocator();
    const body = placeSlots(this.#kernel.body, batch.frame, frame, width);
    const regions = splitIntoRegions(batch.start(width), ragged ? batch.guard(body) : body, this.#kernel.context);
    const uniformity = new Uniformity(width === 1 ? [] : regions.map(({ liveness }) => liveness));
    return { batch, frame, regions, uniformity };
  }

  #chooseWidth(): number {
    const analysis = this.#analyze({ width: 4, ragged: false });
    const { frame, regions, uniformity } = analysis;
    // Only the addresses of private memory depend on the width.
    if (frame.size === 0) this.#trial = analysis;
    return chooseWidth(
      regions.map(({ liveness }) => liveness.steps),
      uniformity,
    );
  }
}

function reserveSpills(
  regions: readonly Region[],
  frame: OffsetAllocator,
  storage: (register: Register) => readonly string[],
): Map<Register, number> {
  const offsets = new Map<Register, number>();
  for (const { liveness } of regions) {
    forEachStep(liveness.steps, (step) => {
      const register = step.kind === 'save' ? step.args[0] : step.kind === 'restore' ? step.target : undefined;
      if (!register || offsets.has(register)) return;
      const types = storage(register);
      const partBytes = Number(types[0].slice(1)) / 8;
      offsets.set(register, frame.reserve(partBytes * types.length, partBytes));
    });
  }
  return offsets;
}

/** Nothing recurses, so a procedure's frame has a fixed place in the context, which is its first parameter. */
function prepareForOneItem(procedure: Procedure, statics: OffsetAllocator): Prepared {
  const { parameters, body, result } = procedure;
  const placed = placeSlots(promoteSlots(prune(body)), parameters[0], statics, 1);
  const { steps } = analyzeLiveness(placed, result && [result]);
  return { procedure: { ...procedure, body: steps }, width: 1, uniformity: new Uniformity() };
}
