/** A compute pipeline with its bindings: it finds bind groups for buffers, and room in the uniform buffer for values. */
import { ArgumentError } from '@kernelport/core';
import { alignUp, type Region } from '@kernelport/core/plugin';
import type { Resource, Span } from './allocation.js';
import { BufferUsage, COMPUTE_STAGE, WORD } from './constants.js';
import type { Recorder } from './recorder.js';
import type { Handle } from './texture.js';
import type { Bindings, StorageBinding, UniformBinding } from './wgsl/reflect.js';

/** One bind group for each group number. */
export type BindGroups = readonly GPUBindGroup[];
/** What is bound, by parameter. A texture or a sampler is given as a region too, so that one cache serves all. */
export type Spans = readonly (Region<Resource> | undefined)[];

interface Bound {
  readonly spans: Spans;
  readonly bindGroups: BindGroups;
}

const MAX_CACHED_BIND_GROUPS = 256;

/** The layouts of the bindings that an entry point uses, by group number. */
export function createLayouts(device: GPUDevice, { storage, uniforms, handles = [] }: Bindings): GPUBindGroupLayout[] {
  const groupCount = Math.max(-1, ...[...storage, ...uniforms, ...handles].map(({ group }) => group)) + 1;
  // One layout past the limit is enough for WebGPU to state it.
  const length = Math.min(groupCount, device.limits.maxBindGroups + 1);
  const groups = Array.from({ length }, (): GPUBindGroupLayoutEntry[] => []);
  for (const { group, binding, writable, minBytes } of storage) {
    const type = writable ? 'storage' : 'read-only-storage';
    groups[group]?.push({ binding, visibility: COMPUTE_STAGE, buffer: { type, minBindingSize: minBytes } });
  }
  for (const { group, binding, size } of uniforms) {
    const buffer = { type: 'uniform', hasDynamicOffset: true, minBindingSize: size } as const;
    groups[group]?.push({ binding, visibility: COMPUTE_STAGE, buffer });
  }
  for (const { group, binding, layout } of handles)
    groups[group]?.push({ binding, visibility: COMPUTE_STAGE, ...layout });
  return groups.map((entries) => device.createBindGroupLayout({ entries }));
}

/** Compiles a kernel that is known to be valid, without waiting. */
export function createPipelineNow(
  recorder: Recorder,
  module: GPUShaderModule,
  entryPoint: string,
  bindings: Bindings,
): Pipeline {
  const { device } = recorder;
  const bindGroupLayouts = createLayouts(device, bindings);
  const handle = device.createComputePipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts }),
    compute: { module, entryPoint },
  });
  return new Pipeline(recorder, handle, bindGroupLayouts, bindings);
}

/** A uniform block on its way from a launch's values to the uniform buffer. */
interface Block {
  readonly valueOffset: number;
  readonly size: number;
  /** Where it lies in the launch's share of the uniform buffer. */
  readonly blockOffset: number;
  /** Its group's dynamic offsets, and its place among them. */
  readonly offsets: number[];
  readonly index: number;
}

/** The bytes of a uniform block that became immediates. */
class Immediates {
  /** Dawn takes a bare buffer several times faster than a view of one. */
  readonly buffer: ArrayBuffer;
  readonly #bytes: Uint8Array;
  readonly #valueOffset: number;

  constructor({ offset, size }: UniformBinding) {
    this.buffer = new ArrayBuffer(alignUp(size, WORD));
    this.#bytes = new Uint8Array(this.buffer, 0, size);
    this.#valueOffset = offset;
  }

  /** Takes the block from a launch's values, and tells whether it changed. */
  update(values: Uint8Array): boolean {
    const bytes = this.#bytes;
    let difference = 0;
    for (let i = 0; i < bytes.length; i++) {
      const byte = values[this.#valueOffset + i];
      difference |= bytes[i] ^ byte;
      bytes[i] = byte;
    }
    return difference !== 0;
  }
}

export class Pipeline {
  readonly handle: GPUComputePipeline;
  readonly immediates: Immediates | undefined;
  /** How much of the uniform buffer one launch takes. */
  readonly uniformBytes: number;
  /** For each group, where `placeValues` last put its uniform blocks. Dawn reads a list faster than a typed array. */
  readonly dynamicOffsets: readonly number[][];
  readonly #recorder: Recorder;
  readonly #layouts: readonly GPUBindGroupLayout[];
  readonly #bindings: Bindings;
  /** The positions of the parameters whose buffers, textures and samplers it binds. */
  readonly #bound: readonly number[];
  readonly #blocks: readonly Block[];
  readonly #cache = new Map<number, Bound>();
  #latest: Bound | undefined;

  constructor(
    recorder: Recorder,
    handle: GPUComputePipeline,
    layouts: readonly GPUBindGroupLayout[],
    bindings: Bindings,
  ) {
    this.handle = handle;
    this.immediates = bindings.immediates && new Immediates(bindings.immediates);
    this.#recorder = recorder;
    this.#layouts = layouts;
    this.#bindings = bindings;
    this.#bound = [...bindings.storage, ...(bindings.handles ?? [])].map(({ parameter }) => parameter);
    const byGroup = layouts.map((_, group) => bindings.uniforms.filter((uniform) => uniform.group === group));
    this.dynamicOffsets = byGroup.map((uniforms) => uniforms.map(() => 0));
    let uniformBytes = 0;
    this.#blocks = byGroup.flatMap((uniforms, group) =>
      uniforms.map(({ offset, size }, index) => {
        const blockOffset = uniformBytes;
        uniformBytes += alignUp(size, recorder.device.limits.minUniformBufferOffsetAlignment);
        return { valueOffset: offset, size, blockOffset, offsets: this.dynamicOffsets[group], index };
      }),
    );
    this.uniformBytes = uniformBytes;
  }

  placeValues(uniforms: Uint8Array, position: number, values: Uint8Array): void {
    for (const { valueOffset, size, blockOffset, offsets, index } of this.#blocks) {
      const start = position + blockOffset;
      // For the few bytes that most blocks have, a loop beats making a view.
      for (let i = 0; i < size; i++) uniforms[start + i] = values[valueOffset + i];
      offsets[index] = start;
    }
  }

  /** Whether `placeValues` last placed these same values. */
  holdsValues(uniforms: Uint8Array, values: Uint8Array): boolean {
    for (const { valueOffset, size, offsets, index } of this.#blocks) {
      const start = offsets[index];
      for (let i = 0; i < size; i++) if (uniforms[start + i] !== values[valueOffset + i]) return false;
    }
    return true;
  }

  /** The sum of the batch keys of the allocations that a launch binds. */
  batchKeyOf(spans: Spans): number {
    let key = 0;
    for (const parameter of this.#bound) key += spans[parameter]?.allocation.batchKey() ?? 0;
    return key;
  }

  bindGroupsFor(spans: Spans): BindGroups {
    if (!this.#latest || !this.#bindsAlike(this.#latest.spans, spans)) this.#latest = this.#find(spans);
    return this.#latest.bindGroups;
  }

  #find(spans: Spans): Bound {
    const key = this.#hash(spans);
    const cached = this.#cache.get(key);
    if (cached && this.#bindsAlike(cached.spans, spans)) return cached;
    const bindGroups = this.#recorder.checked(() =>
      this.#layouts.map((layout, group) => this.#createBindGroup(layout, group, spans)),
    );
    if (this.#cache.size >= MAX_CACHED_BIND_GROUPS) this.#cache.clear();
    const bound = { spans: [...spans], bindGroups };
    this.#cache.set(key, bound);
    return bound;
  }

  #hash(spans: Spans): number {
    let hash = 0;
    for (const parameter of this.#bound) {
      const span = spans[parameter];
      if (span) hash = Math.imul(Math.imul(hash ^ span.allocation.id, 0x9e3779b1) ^ span.offset, 31) + span.byteLength;
    }
    // Small enough to stay unboxed as a key.
    return hash & 0x3fffffff;
  }

  #bindsAlike(first: Spans, second: Spans): boolean {
    for (const parameter of this.#bound) {
      const a = first[parameter];
      const b = second[parameter];
      if (a === b) continue;
      if (a?.allocation !== b?.allocation || a?.offset !== b?.offset || a?.byteLength !== b?.byteLength) return false;
    }
    return true;
  }

  #createBindGroup(layout: GPUBindGroupLayout, group: number, spans: Spans): GPUBindGroup {
    const storage = this.#bindings.storage
      .filter((slot) => slot.group === group)
      .map((slot) => ({
        binding: slot.binding,
        resource: this.#resourceFor(slot, spans[slot.parameter] as Span | undefined),
      }));
    const uniforms = this.#bindings.uniforms
      .filter((slot) => slot.group === group)
      .map(({ binding, size }) => ({ binding, resource: { buffer: this.#recorder.uniformBuffer, size } }));
    const handles = (this.#bindings.handles ?? [])
      .filter((slot) => slot.group === group)
      .map(({ binding, parameter }) => ({
        binding,
        resource: (spans[parameter] as Region<Handle>).allocation.binding,
      }));
    return this.#recorder.device.createBindGroup({ layout, entries: [...storage, ...uniforms, ...handles] });
  }

  #resourceFor({ name, minBytes }: StorageBinding, span: Span | undefined): GPUBufferBinding {
    if (!span?.byteLength) {
      // WebGPU cannot bind nothing. One element that nobody else sees stands in.
      return {
        buffer: this.#recorder.device.createBuffer({ size: alignUp(minBytes, WORD), usage: BufferUsage.STORAGE }),
      };
    }
    const size = alignUp(span.byteLength, WORD);
    if (size < minBytes) {
      throw new ArgumentError(`Binding '${name}' needs at least ${minBytes} bytes; got ${span.byteLength}`);
    }
    return { buffer: span.allocation.buffer, offset: span.offset, size };
  }
}
