/**
 * Gathers commands into batches. A submission costs ten times what a dispatch does, so launches share one compute
 * pass, one upload of their values and one error scope. A batch goes off when it is full or the caller's code yields.
 */
import { upload } from './allocation.js';
import { beginScope, endScope, ignore } from './errors.js';
import { BufferUsage } from './flags.js';
import type { BindGroups, Pipeline } from './pipeline.js';

/** Enough to hide a submission's cost, and few enough that the device starts while the host goes on. */
const MAX_DISPATCHES = 256;
/** More than the uniform blocks that one kernel can have. */
const RING_BYTES = 1 << 20;

class Batch {
  /** Settles when it is known whether WebGPU took the batch. */
  readonly verdict: Promise<void>;
  readonly afterSubmit: (() => void)[] = [];
  settle: (outcome: Promise<void>) => void = ignore;
  encoder: GPUCommandEncoder | undefined;
  pass: GPUComputePassEncoder | undefined;
  /** What the pass has bound. */
  pipeline: Pipeline | undefined;
  bindGroups: BindGroups | undefined;
  dispatches = 0;
  ringBytesUsed = 0;

  constructor() {
    this.verdict = new Promise((resolve) => {
      this.settle = resolve;
    });
    this.verdict.catch(ignore);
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

  constructor(device: GPUDevice) {
    this.device = device;
    this.ring = device.createBuffer({ size: RING_BYTES, usage: BufferUsage.UNIFORM | BufferUsage.COPY_DST });
  }

  /** The verdict on the commands being recorded. */
  get verdict(): Promise<void> {
    return this.#open().verdict;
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

  /** Submits the batch if it could not take a dispatch of `pipeline`. */
  #makeRoom(pipeline: Pipeline): Batch {
    const { dispatches, ringBytesUsed } = this.#open();
    if (dispatches >= MAX_DISPATCHES || ringBytesUsed + pipeline.ringBytes > RING_BYTES) this.flush();
    return this.#open();
  }

  dispatch(pipeline: Pipeline, bindGroups: BindGroups, values: Uint8Array, x: number, y: number, z: number): void {
    const batch = this.#makeRoom(pipeline);
    const pass = batch.pass ?? this.beginPass();
    const samePipeline = batch.pipeline === pipeline;
    const sameValues = samePipeline && pipeline.holdsValues(this.#ringBytes, values);
    if (!samePipeline) pass.setPipeline(pipeline.handle);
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
      queueMicrotask(() => {
        this.#flushScheduled = false;
        this.flush();
      });
    }
    return this.#batch;
  }
}
