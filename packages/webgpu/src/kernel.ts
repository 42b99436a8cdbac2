import { ArgumentError, LimitError } from '@kernelport/core';
import {
  type DriverKernel,
  type KernelSignature,
  type Launch,
  type RegionRules,
  type Size3,
  VariantCache,
  type WorkGroupInfo,
} from '@kernelport/core/plugin';
import type { Resource } from './allocation.js';
import type { Compiler } from './compiler.js';
import { WORD } from './constants.js';
import { rectangleFor, withGrid } from './fold.js';
import type { Pipeline, Spans } from './pipeline.js';
import type { Recorder } from './recorder.js';
import { type FoldKind, rebind, type Shader } from './wgsl/variants.js';

/** The shader as it stands, or folded for a launch with more groups along a dimension than WebGPU allows. */
type VariantKey = 'plain' | FoldKind;

/** A launch of fewer groups than this most likely touches only a part of any large buffer. */
const MANY_GROUPS = 128;

export class WebGPUKernel implements DriverKernel<Resource> {
  readonly signature: KernelSignature;
  readonly workGroupInfo: WorkGroupInfo;
  readonly regionRules: RegionRules;
  readonly bindingPoint: number | undefined;
  readonly shader: Shader;
  readonly #compiler: Compiler;
  readonly #recorder: Recorder;
  readonly #groupSize: Size3;
  readonly #maxGroups: number;
  readonly #pipelines: VariantCache<VariantKey, Pipeline>;

  /** Without `pipeline`, one is compiled at the first launch. */
  constructor(compiler: Compiler, shader: Shader, pipeline?: Pipeline, bindingPoint?: number) {
    const { recorder } = compiler;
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
    this.#compiler = compiler;
    this.#recorder = recorder;
    this.shader = shader;
    this.#groupSize = signature.groupSize;
    this.#maxGroups = limits.maxComputeWorkgroupsPerDimension;
    this.#pipelines = new VariantCache({
      compile: async (key) =>
        compiler.pipeline(key === 'plain' ? shader : (await import('./wgsl/fold.js')).fold(shader, key)),
    });
    if (pipeline) this.#pipelines.add('plain', pipeline);
  }

  get handle(): GPUComputePipeline | undefined {
    return this.#pipelines.get('plain')?.handle;
  }

  withBindingPoint(bindingPoint: number): WebGPUKernel {
    const { maxBindingsPerBindGroup } = this.#recorder.device.limits;
    if (this.bindingPoint === undefined)
      throw new ArgumentError(`Kernel '${this.signature.name}' has no uniform block`);
    if (bindingPoint >= maxBindingsPerBindGroup) {
      throw new LimitError(`Binding points end at ${maxBindingsPerBindGroup - 1} on this device; got ${bindingPoint}`);
    }
    const shader = rebind(this.shader, this.bindingPoint, bindingPoint);
    return new WebGPUKernel(this.#compiler, shader, undefined, bindingPoint);
  }

  prepare({ global }: Launch): Promise<void> | undefined {
    const key = this.#fits(global) ? 'plain' : rectangleFor(this.#groupsOf(global), global, this.#maxGroups).kind;
    return this.#pipelines.prepare(key);
  }

  /** Records a launch that has been prepared, and gives its completion. */
  record(spans: Spans, values: Uint8Array, global: Size3): Promise<void> {
    const groups = this.#groupsOf(global);
    if (this.#fits(global)) return this.#dispatch('plain', spans, values, groups);
    const { kind, columns, rows } = rectangleFor(groups, global, this.#maxGroups);
    const extended = withGrid(values, this.signature.valueBytes, groups);
    return this.#dispatch(kind, spans, extended, [columns, rows, 1]);
  }

  #dispatch(key: VariantKey, spans: Spans, values: Uint8Array, groups: Size3): Promise<void> {
    const recorder = this.#recorder;
    const pipeline = this.#pipelines.get(key) as Pipeline;
    if (groups[0] * groups[1] * groups[2] >= MANY_GROUPS) {
      recorder.expectBytes(spans.reduce((bytes, span) => bytes + (span?.byteLength ?? 0), 0));
    }
    recorder.begin(pipeline.batchKeyOf(spans));
    recorder.dispatch(pipeline, pipeline.bindGroupsFor(spans), values, groups[0], groups[1], groups[2]);
    return recorder.end();
  }

  #groupsOf(global: Size3): Size3 {
    const size = this.#groupSize;
    return [Math.ceil(global[0] / size[0]), Math.ceil(global[1] / size[1]), Math.ceil(global[2] / size[2])];
  }

  #fits(global: Size3): boolean {
    const size = this.#groupSize;
    const max = this.#maxGroups;
    return global[0] <= size[0] * max && global[1] <= size[1] * max && global[2] <= size[2] * max;
  }
}
