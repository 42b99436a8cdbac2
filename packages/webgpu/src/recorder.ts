/**
 * Gathers commands into batches. A submission costs ten times what a dispatch does, so launches share one compute
 * pass, one upload of their values and one error scope. A batch goes off when it is full or the caller's code yields.
 *
 * What counts as full grows while the caller does not yield. The first batches are small, so that the device starts
 * soon. Later ones are large, because each leaves objects behind that only a turn of the event loop frees.
 */
import { whenCallerYields } from '#platform';
import { upload } from './allocation.js';
import { beginScope, endScope, ignore } from './errors.js';
import { BufferUsage } from './flags.js';
import type { BindGroups, Pipeline } from './pipeline.js';

const FEWEST_DISPATCHES = 256;
const MOST_DISPATCHES = 8192;
/** Between those two, a batch takes this share of the dispatches since the caller last yielded. */
const DISPATCH_SHARE = 1 / 16;
/** So many groups keep a GPU busy for as long as a submission takes. */
const FEWEST_GROUPS = 1 << 15;
/** A batch is full at half of this, which leaves more room than any one command needs. */
const RING_BYTES = 2 << 20;

class Batch {
  /** Settles when it is known whether WebGPU took the batch. */
  readonly completion: Promise<void>;
  readonly afterSubmit: (() => void)[] = [];
  settle: (outcome: Promise<void>) => void = ignore;
  encoder: GPUCommandEncoder | undefined;
  pass: GPUComputePassEncoder | undefined;
  /** What the pass has bound. */
  pipeline: Pipeline | undefined;
  bindGroups: BindGroups | undefined;
  dispatches = 0;
  groups = 0;
  ringBytesUsed = 0;

  constructor() {
    this.completion = new Promise((resolve) => {
      this.settle = resolve;
    });
    this.completion.catch(ignore);
  }
}

export class Recorder {
  readonly device: GPUDevice;
  /** Holds a batch's uniform blocks, which launches reach by dynamic offsets. Uploads keep their order, so one will do. */
  readonly ring: GPUBuffer;
  readonly #ringBytes = new Uint8Array(RING_BYTES);
  #batch: Batch | undefined;
  #risk = 0;
  #flushScheduled = false;
  /** What has been submitted since the caller last yielded. */
  #earlierDispatches = 0;
  #earlierGroups = 0;

  constructor(device: GPUDevice) {
    this.device = device;
    this.ring = device.createBuffer({ size: RING_BYTES, usage: BufferUsage.UNIFORM | BufferUsage.COPY_DST });
  }

  /**
   * Starts a command. One bad command voids its whole batch, and an allocation that failed is the one cause that cannot
   * be checked beforehand. So commands share a batch only if they depend on the same doubtful allocations.
   */
  begin(risk: number): void {
    if (risk !== this.#risk) this.flush();
    this.#risk = risk;
    this.#open();
  }

  /** Ends a command, and gives its completion. */
  end(): Promise<void> {
    const { completion, dispatches, groups, ringBytesUsed } = this.#open();
    const share = Math.min(this.#earlierDispatches * DISPATCH_SHARE, MOST_DISPATCHES);
    const isFull =
      dispatches >= Math.max(share, FEWEST_DISPATCHES) ||
      groups >= Math.max(this.#earlierGroups, FEWEST_GROUPS) ||
      ringBytesUsed >= RING_BYTES / 2;
    if (isFull) this.flush();
    return completion;
  }

  /** The batch's encoder, outside any pass. */
  encoder(): GPUCommandEncoder {
    const batch = this.#open();
    batch.pass?.end();
    batch.pass = undefined;
    batch.pipeline = undefined;
    batch.encoder ??= this.device.createCommandEncoder();
    return batch.encoder;
  }

  /** Starts the pass that the next dispatches join. */
  beginPass(descriptor?: GPUComputePassDescriptor): GPUComputePassEncoder {
    const pass = this.encoder().beginComputePass(descriptor);
    this.#open().pass = pass;
    return pass;
  }

  dispatch(pipeline: Pipeline, bindGroups: BindGroups, values: Uint8Array, x: number, y: number, z: number): void {
    const batch = this.#open();
    const pass = batch.pass ?? this.beginPass();
    const samePipeline = batch.pipeline === pipeline;
    const sameValues = samePipeline && pipeline.holdsValues(this.#ringBytes, values);
    if (!samePipeline) pass.setPipeline(pipeline.handle);
    const { immediates } = pipeline;
    if (immediates && (immediates.update(values) || !samePipeline)) pass.setImmediates(0, immediates.buffer);
    if (!sameValues) {
      pipeline.placeValues(this.#ringBytes, batch.ringBytesUsed, values);
      batch.ringBytesUsed += pipeline.ringBytes;
    }
    const sameBuffers = samePipeline && batch.bindGroups === bindGroups;
    for (let group = 0; group < bindGroups.length; group++) {
      const offsets = pipeline.dynamicOffsets[group];
      if (sameBuffers && (sameValues || offsets.length === 0)) continue;
      pass.setBindGroup(group, bindGroups[group], offsets);
    }
    pass.dispatchWorkgroups(x, y, z);
    batch.pipeline = pipeline;
    batch.bindGroups = bindGroups;
    batch.dispatches++;
    batch.groups += x * y * z;
  }

  /** Writes whole words, after the commands recorded so far. */
  write(buffer: GPUBuffer, offset: number, bytes: Uint8Array): void {
    if (this.#batch?.encoder) this.flush();
    this.#open();
    upload(this.device, buffer, offset, bytes);
  }

  /** Runs `action` as soon as the commands recorded so far have been submitted. */
  afterSubmit(action: () => void): void {
    if (this.#batch) this.#batch.afterSubmit.push(action);
    else action();
  }

  flush(): void {
    const batch = this.#batch;
    if (!batch) return;
    const { queue } = this.device;
    this.#batch = undefined;
    this.#earlierDispatches += batch.dispatches;
    this.#earlierGroups += batch.groups;
    batch.pass?.end();
    if (batch.ringBytesUsed > 0) queue.writeBuffer(this.ring, 0, this.#ringBytes, 0, batch.ringBytesUsed);
    queue.submit(batch.encoder ? [batch.encoder.finish()] : []);
    batch.settle(endScope(this.device, 'run a batch of commands'));
    for (const action of batch.afterSubmit) action();
  }

  #open(): Batch {
    if (this.#batch) return this.#batch;
    beginScope(this.device);
    this.#batch = new Batch();
    if (!this.#flushScheduled) {
      this.#flushScheduled = true;
      whenCallerYields(() => {
        this.#flushScheduled = false;
        this.flush();
        this.#earlierDispatches = 0;
        this.#earlierGroups = 0;
      });
    }
    return this.#batch;
  }
}
