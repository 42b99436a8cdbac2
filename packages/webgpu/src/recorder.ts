/**
 * Gathers commands into batches. A submission costs ten times what a dispatch does, so launches share one compute
 * pass, one upload of their values and one error scope. A batch is submitted when it is full or the caller's code yields.
 *
 * Submissions and error scopes leave objects behind that only a turn of the event loop frees. So a long run of launches
 * stays one batch, which is submitted in parts: small ones first, so that the device starts soon, and then larger ones.
 */
import { whenCallerYields } from '#platform';
import { upload } from './allocation.js';
import { Allocator } from './allocator.js';
import { both } from './both.js';
import type { Connection } from './connection.js';
import { BufferUsage } from './constants.js';
import { ignore } from './ignore.js';
import type { BindGroups, Pipeline } from './pipeline.js';

const FEWEST_DISPATCHES = 256;
const MOST_DISPATCHES = 1024;
/** Between those two, a submission takes this share of the dispatches since the caller last yielded. */
const DISPATCH_SHARE = 1 / 64;
/** This many groups keep a GPU busy for as long as a submission takes. */
const FEWEST_GROUPS = 1 << 15;
/** Past that, a submission takes this share of the groups since the caller last yielded, so the device seldom waits for one. */
const GROUP_SHARE = 1 / 8;
/** A launch of few groups may loop over large buffers, so this much of them counts as a group too. */
const BYTES_PER_GROUP = 2048;
/** A batch is full at half of this, which leaves more room than any one command needs. */
const UNIFORM_BUFFER_BYTES = 2 << 20;
const BATCH_ACTION = 'run a batch of commands';

class Batch {
  /** Settles when it is known whether WebGPU took the batch. */
  readonly completion: Promise<void>;
  readonly afterSubmit: (() => void)[] = [];
  /** Fulfils `completion`, or makes it follow a promise that rejects. */
  settle: (failure?: Promise<never>) => void = ignore;
  encoder: GPUCommandEncoder | undefined;
  pass: GPUComputePassEncoder | undefined;
  /** What the pass has bound. */
  pipeline: Pipeline | undefined;
  bindGroups: BindGroups | undefined;
  dispatches = 0;
  groups = 0;
  uniformBytesUsed = 0;
  /** Whether an error scope for lack of memory is open inside the batch's own. */
  allocates = false;
  /** On a lent device, the outcomes of the error scopes that its commands have opened and closed. */
  checks: Promise<void> | undefined;

  /** `earlierFailure` is the last failure to allocate from before the batch. */
  constructor(readonly earlierFailure: unknown) {
    this.completion = new Promise((resolve) => {
      this.settle = resolve;
    });
  }
}

export class Recorder {
  readonly connection: Connection;
  readonly device: GPUDevice;
  readonly allocator: Allocator;
  /** Holds a batch's uniform blocks, at dynamic offsets. Every batch reuses it, since uploads are queued in order. */
  readonly uniformBuffer: GPUBuffer;
  readonly #uniformBytes = new Uint8Array(UNIFORM_BUFFER_BYTES);
  #batch: Batch | undefined;
  /** Made while the device runs one batch, so that the next reaches it sooner. */
  #nextEncoder: GPUCommandEncoder | undefined;
  /** Begun on that encoder if the last batch had launches, as the next will most likely start with one. */
  #nextPass: GPUComputePassEncoder | undefined;
  #batchKey = 0;
  #flushScheduled = false;
  /** What has been submitted since the caller last yielded. */
  #earlierDispatches = 0;
  #earlierGroups = 0;
  #expectedGroups = 0;

  constructor(connection: Connection) {
    const { device } = connection;
    this.connection = connection;
    this.device = device;
    this.allocator = new Allocator(connection);
    this.uniformBuffer = connection.own(
      device.createBuffer({ size: UNIFORM_BUFFER_BYTES, usage: BufferUsage.UNIFORM | BufferUsage.COPY_DST }),
    );
  }

  /**
   * Starts a command. One bad command fails its whole batch, and an allocation that failed is the one cause that cannot
   * be checked beforehand. So commands share a batch only if they have the same key: the sum of their allocations'.
   */
  begin(batchKey: number): void {
    if (batchKey !== this.#batchKey) this.flush();
    this.#batchKey = batchKey;
    this.#open();
  }

  /** Called before the `begin` of a launch with enough groups to go through all of its buffers, which have this size. */
  expectBytes(byteLength: number): void {
    const groups = byteLength / BYTES_PER_GROUP;
    // A read resolves only when its whole submission has run, so it should not share one with a long launch.
    if (groups >= FEWEST_GROUPS && this.#batch?.afterSubmit.length) this.flush();
    this.#expectedGroups = groups;
  }

  /** Ends a command, and gives its batch's completion. */
  end(): Promise<void> {
    const batch = this.#open();
    const { completion, dispatches, groups, uniformBytesUsed } = batch;
    const share = Math.min(this.#earlierDispatches * DISPATCH_SHARE, MOST_DISPATCHES);
    const isFull =
      dispatches >= Math.max(share, FEWEST_DISPATCHES) ||
      groups >= Math.max(this.#earlierGroups * GROUP_SHARE, FEWEST_GROUPS) ||
      uniformBytesUsed >= UNIFORM_BUFFER_BYTES / 2;
    if (!isFull) return completion;
    if (batch.afterSubmit.length > 0 || this.connection.isLent) {
      this.flush();
    } else {
      this.#submit(batch);
      this.#prepareNext(dispatches);
    }
    return completion;
  }

  /** The batch's encoder, outside any pass. */
  encoder(): GPUCommandEncoder {
    const batch = this.#open();
    const encoder = batch.encoder ?? this.#startEncoding(batch);
    batch.pass?.end();
    batch.pass = undefined;
    batch.pipeline = undefined;
    return encoder;
  }

  /** Starts the pass that the next dispatches join. */
  beginPass(descriptor?: GPUComputePassDescriptor): GPUComputePassEncoder {
    const pass = this.encoder().beginComputePass(descriptor);
    this.#open().pass = pass;
    return pass;
  }

  dispatch(pipeline: Pipeline, bindGroups: BindGroups, values: Uint8Array, x: number, y: number, z: number): void {
    const batch = this.#open();
    if (!batch.encoder) this.#startEncoding(batch);
    const pass = batch.pass ?? this.beginPass();
    const samePipeline = batch.pipeline === pipeline;
    const sameValues = samePipeline && pipeline.holdsValues(this.#uniformBytes, values);
    if (!samePipeline) pass.setPipeline(pipeline.handle);
    const { immediates } = pipeline;
    if (immediates && (immediates.update(values) || !samePipeline)) pass.setImmediates(0, immediates.buffer);
    if (!sameValues) {
      pipeline.placeValues(this.#uniformBytes, batch.uniformBytesUsed, values);
      batch.uniformBytesUsed += pipeline.uniformBytes;
    }
    const sameBuffers = samePipeline && batch.bindGroups === bindGroups;
    for (let group = 0; group < bindGroups.length; group++) {
      const offsets = pipeline.dynamicOffsets[group];
      if (sameBuffers && (sameValues || offsets.length === 0)) continue;
      pass.setBindGroup(group, bindGroups[group], offsets);
    }
    // Dawn takes a tenth of the call's time for each argument.
    if (y === 1 && z === 1) pass.dispatchWorkgroups(x);
    else pass.dispatchWorkgroups(x, y, z);
    batch.pipeline = pipeline;
    batch.bindGroups = bindGroups;
    batch.dispatches++;
    batch.groups += Math.max(x * y * z, this.#expectedGroups);
    this.#expectedGroups = 0;
  }

  /** Writes whole words, after the commands recorded so far. */
  write(buffer: GPUBuffer, offset: number, bytes: Uint8Array): void {
    this.enqueue(() => upload(this.device, buffer, offset, bytes));
  }

  /** Makes a call on the device's queue, after the commands recorded so far. */
  enqueue(call: () => void): void {
    if (this.#batch?.encoder) this.flush();
    this.checked(call);
  }

  /**
   * Makes calls whose errors WebGPU reports at once, as it does for all but an encoder's, and fails the batch for them.
   * The batch's own scope sees to that, except on a lent device: there it would catch the application's errors too, so
   * it is open only while the batch is submitted.
   */
  checked<T>(calls: () => T, filter: GPUErrorFilter = 'validation'): T {
    const batch = this.#open();
    const { connection } = this;
    if (!connection.isLent) return calls();
    connection.beginScope(filter);
    try {
      return calls();
    } finally {
      batch.checks = both(batch.checks, connection.endScope(BATCH_ACTION, filter));
      batch.checks.catch(ignore);
    }
  }

  /** Makes a buffer that the host can read. Those of one batch share an error scope, since each scope has its cost. */
  createStagingBuffer(size: number): GPUBuffer {
    const batch = this.#open();
    const { connection, device } = this;
    if (!batch.allocates && !connection.isLent) {
      connection.beginScope('out-of-memory');
      batch.allocates = true;
    }
    const usage = BufferUsage.MAP_READ | BufferUsage.COPY_DST;
    return this.checked(() => connection.own(device.createBuffer({ size, usage })), 'out-of-memory');
  }

  /** Runs `action` as soon as the commands recorded so far have been submitted. */
  afterSubmit(action: () => void): void {
    if (this.#batch) this.#batch.afterSubmit.push(action);
    else action();
  }

  flush(): void {
    const batch = this.#batch;
    if (!batch) return;
    const { dispatches } = batch;
    this.#batch = undefined;
    if (this.connection.isLent) this.connection.beginScope();
    this.#submit(batch);
    for (const action of batch.afterSubmit) action();
    if (batch.allocates) this.allocator.watch(this.connection.endScope('allocate memory for a read', 'out-of-memory'));
    both(batch.checks, this.connection.endScope(BATCH_ACTION)).then(
      () => batch.settle(),
      (error) => {
        batch.completion.catch(ignore);
        batch.settle(this.#fail(batch, error));
      },
    );
    this.#prepareNext(dispatches);
  }

  /** Hands what the batch has recorded to the device, and leaves it ready to record more. */
  #submit(batch: Batch): void {
    const { queue } = this.device;
    const { encoder, pass, uniformBytesUsed } = batch;
    this.#earlierDispatches += batch.dispatches;
    this.#earlierGroups += batch.groups;
    batch.encoder = batch.pass = batch.pipeline = undefined;
    batch.dispatches = batch.groups = batch.uniformBytesUsed = 0;
    pass?.end();
    if (uniformBytesUsed > 0) queue.writeBuffer(this.uniformBuffer, 0, this.#uniformBytes, 0, uniformBytesUsed);
    queue.submit(encoder ? [encoder.finish()] : []);
  }

  /** Does what can be done while the device runs the last submission, which had this many dispatches. */
  #prepareNext(dispatches: number): void {
    this.#nextEncoder ??= this.device.createCommandEncoder();
    if (dispatches === 0) return;
    this.#nextPass = this.#nextEncoder.beginComputePass();
    this.connection.throttle?.submitted(dispatches);
  }

  #startEncoding(batch: Batch): GPUCommandEncoder {
    batch.encoder = this.#nextEncoder ?? this.device.createCommandEncoder();
    batch.pass = this.#nextPass;
    this.#nextEncoder = undefined;
    this.#nextPass = undefined;
    return batch.encoder;
  }

  /** Blames a refused batch on the loss of the device, or else on an allocation that failed since it was begun. */
  async #fail(batch: Batch, error: unknown): Promise<never> {
    await this.connection.checkForLoss();
    const { lastFailure } = this.allocator;
    throw lastFailure === batch.earlierFailure ? error : lastFailure;
  }

  #open(): Batch {
    if (this.#batch) return this.#batch;
    this.connection.assertOpen();
    if (!this.connection.isLent) this.connection.beginScope();
    this.#batch = new Batch(this.allocator.lastFailure);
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
