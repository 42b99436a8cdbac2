import { ArgumentError, LimitError } from '@kernelport/core';
import type { DriverKernel, KernelSignature, Launch, RegionRules, Size3, WorkGroupInfo } from '@kernelport/core/plugin';
import { alignUp } from '@kernelport/core/plugin';
import type { Allocation } from './allocation.js';
import { compileVariant } from './compile.js';
import { WORD } from './flags.js';
import type { Pipeline, Spans } from './pipeline.js';
import type { Recorder } from './recorder.js';
import { fold, GRID_BYTES, rebind, type Shader } from './wgsl/variants.js';

/** A pipeline that is compiled when a launch first needs it. */
interface Variant {
  pipeline?: Pipeline;
  compiling?: Promise<void>;
}

export class WebGPUKernel implements DriverKernel<Allocation> {
  readonly signature: KernelSignature;
  readonly workGroupInfo: WorkGroupInfo;
  readonly regionRules: RegionRules;
  readonly bindingPoint: number | undefined;
  readonly #recorder: Recorder;
  readonly #shader: Shader;
  readonly #groupSize: Size3;
  readonly #maxGroups: number;
  readonly #plain: Variant;
  /** For launches with more groups along a dimension than WebGPU allows. */
  readonly #folded: Variant = {};

  /** Without `pipeline`, one is compiled at the first launch. */
  constructor(recorder: Recorder, shader: Shader, pipeline?: Pipeline, bindingPoint?: number) {
    const { limits, adapterInfo } = recorder.device;
    const { signature, localMemoryBytes, uniforms } = shader.entryPoint;
    const [x, y, z] = signature.groupSize;
    this.signature = signature;
    this.workGroupInfo = {
      maxItems: x * y * z,
      preferredMultiple: adapterInfo?.subgroupMaxSize || 1,
      requiredSize: signature.groupSize,
      localMemoryBytes,
    };
    this.regionRules = {
      offsetAlignment: limits.minStorageBufferOffsetAlignment,
      lengthAlignment: WORD,
      exclusiveWrites: true,
    };
    this.bindingPoint = bindingPoint ?? uniforms[0]?.binding;
    this.#recorder = recorder;
    this.#shader = shader;
    this.#groupSize = signature.groupSize;
    this.#maxGroups = limits.maxComputeWorkgroupsPerDimension;
    this.#plain = { pipeline };
  }

  get handle(): GPUComputePipeline | undefined {
    return this.#plain.pipeline?.handle;
  }

  withBindingPoint(bindingPoint: number): WebGPUKernel {
    const { maxBindingsPerBindGroup } = this.#recorder.device.limits;
    if (this.bindingPoint === undefined)
      throw new ArgumentError(`Kernel '${this.signature.name}' has no uniform block`);
    if (bindingPoint >= maxBindingsPerBindGroup) {
      throw new LimitError(`Binding points end at ${maxBindingsPerBindGroup - 1} on this device; got ${bindingPoint}`);
    }
    const shader = rebind(this.#shader, this.bindingPoint, bindingPoint);
    return new WebGPUKernel(this.#recorder, shader, undefined, bindingPoint);
  }

  prepare({ global }: Launch<Allocation>): Promise<void> | undefined {
    const variant = this.#variantFor(global);
    if (variant.pipeline) return undefined;
    variant.compiling ??= compileVariant(
      this.#recorder,
      variant === this.#folded ? fold(this.#shader) : this.#shader,
    ).then((pipeline) => {
      variant.pipeline = pipeline;
    });
    return variant.compiling;
  }

  /** Records a launch that has been prepared, and gives its verdict. */
  record(spans: Spans, values: Uint8Array, global: Size3): Promise<void> {
    const recorder = this.#recorder;
    const variant = this.#variantFor(global);
    const pipeline = variant.pipeline as Pipeline;
    const x = Math.ceil(global[0] / this.#groupSize[0]);
    const y = Math.ceil(global[1] / this.#groupSize[1]);
    const z = Math.ceil(global[2] / this.#groupSize[2]);
    recorder.begin(pipeline.riskOf(spans));
    const bindGroups = pipeline.bindGroupsFor(spans);
    if (variant === this.#plain) {
      recorder.dispatch(pipeline, bindGroups, values, x, y, z);
    } else {
      const groups = x * y * z;
      const rows = Math.ceil(groups / this.#maxGroups);
      recorder.dispatch(pipeline, bindGroups, this.#withGrid(values, [x, y, z]), Math.ceil(groups / rows), rows, 1);
    }
    return recorder.verdict;
  }

  #variantFor(global: Size3): Variant {
    const size = this.#groupSize;
    const max = this.#maxGroups;
    if (global[0] <= size[0] * max && global[1] <= size[1] * max && global[2] <= size[2] * max) return this.#plain;
    const maxTotal = Math.min(max * max, 2 ** 32 - max);
    const groups = global.reduce((product, items, i) => product * Math.ceil(items / size[i]), 1);
    if (groups > maxTotal || Math.max(...global) > 2 ** 32) {
      throw new LimitError(
        `WebGPU runs at most ${maxTotal} groups, and ${2 ** 32} items along a dimension; got ${global.join(' x ')} items`,
      );
    }
    return this.#folded;
  }

  #withGrid(values: Uint8Array, [x, y, z]: Size3): Uint8Array {
    const { valueBytes } = this.signature;
    const gridOffset = alignUp(valueBytes, GRID_BYTES);
    const extended = new Uint8Array(gridOffset + GRID_BYTES);
    extended.set(values.subarray(0, valueBytes));
    new Uint32Array(extended.buffer, gridOffset).set([x, y, z, x * y * z]);
    return extended;
  }
}
