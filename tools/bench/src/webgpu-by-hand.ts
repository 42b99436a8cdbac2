/** WebGPU with nothing of Kernelport in the way, on the same device, as a peer. */
import type { ComputeContext } from '@kernelport/core';

const MAP_READ = 0x1;
const COPY_SRC = 0x4;
const COPY_DST = 0x8;
const UNIFORM = 0x40;
const STORAGE = 0x80;

/** TypeScript's own declarations lack immediates. */
type ComputePass = GPUComputePassEncoder & { setImmediates(offset: number, data: ArrayBuffer): void };

/** A shader whose bindings are `y`, `x` and one word, which is a uniform or an immediate. */
export class HandKernel {
  private readonly device: GPUDevice;
  private readonly pipeline: GPUComputePipeline;
  private readonly buffers: readonly GPUBuffer[];
  private readonly bindGroup: GPUBindGroup;
  /** It takes a new value before each dispatch. */
  private readonly immediate: Uint32Array<ArrayBuffer> | undefined;
  private staging: GPUBuffer | undefined;

  constructor(context: ComputeContext, code: string, x: Uint32Array<ArrayBuffer> | Float32Array<ArrayBuffer>) {
    const device = context.getHandle() as GPUDevice;
    this.device = device;
    this.immediate = code.includes('var<immediate>') ? new Uint32Array(1) : undefined;
    this.pipeline = device.createComputePipeline({
      layout: 'auto',
      compute: { module: device.createShaderModule({ code }) },
    });
    this.buffers = [
      device.createBuffer({ size: x.byteLength, usage: STORAGE | COPY_SRC }),
      device.createBuffer({ size: x.byteLength, usage: STORAGE | COPY_DST }),
      device.createBuffer({ size: 4, usage: UNIFORM | COPY_DST }),
    ];
    device.queue.writeBuffer(this.buffers[1], 0, x);
    this.bindGroup = device.createBindGroup({
      layout: this.pipeline.getBindGroupLayout(0),
      entries: this.buffers
        .slice(0, this.immediate ? 2 : 3)
        .map((buffer, binding) => ({ binding, resource: { buffer } })),
    });
  }

  setUniform(word: Uint32Array<ArrayBuffer> | Float32Array<ArrayBuffer>): void {
    this.device.queue.writeBuffer(this.buffers[2], 0, word);
  }

  /** Submits `count` dispatches in one pass. */
  launch(count: number, groupsX: number, groupsY = 1): void {
    this.device.queue.submit([this.encode(count, groupsX, groupsY).finish()]);
  }

  /** Submits `count` dispatches of one group, and reads `y`. */
  async launchAndRead(count: number): Promise<ArrayBuffer> {
    const [y] = this.buffers;
    this.staging ??= this.device.createBuffer({ size: y.size, usage: MAP_READ | COPY_DST });
    const encoder = this.encode(count, 1, 1);
    encoder.copyBufferToBuffer(y, 0, this.staging, 0, y.size);
    this.device.queue.submit([encoder.finish()]);
    await this.staging.mapAsync(MAP_READ);
    const bytes = this.staging.getMappedRange().slice(0);
    this.staging.unmap();
    return bytes;
  }

  async finish(): Promise<void> {
    await this.device.queue.onSubmittedWorkDone();
  }

  private encode(count: number, groupsX: number, groupsY: number): GPUCommandEncoder {
    const encoder = this.device.createCommandEncoder();
    const pass = encoder.beginComputePass() as ComputePass;
    pass.setPipeline(this.pipeline);
    pass.setBindGroup(0, this.bindGroup);
    const { immediate } = this;
    for (let left = count; left > 0; left--) {
      if (immediate) pass.setImmediates(0, immediate.fill(left).buffer);
      // Each argument has its cost in Dawn.
      if (groupsY === 1) pass.dispatchWorkgroups(groupsX);
      else pass.dispatchWorkgroups(groupsX, groupsY);
    }
    pass.end();
    return encoder;
  }
}
