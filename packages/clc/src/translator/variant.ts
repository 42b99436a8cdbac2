/** A shader, with the launch that runs it. That launch is refilled for each of the user's. */
import { LimitError } from '@kernelport/core';
import {
  alignUp,
  type KernelSignature,
  type Launch,
  type Pack,
  type Region,
  type ValueParameter,
  type Variant,
} from '@kernelport/core/plugin';
import type { WrittenShader } from '../compilers/wgsl.js';
import type { ShaderLayout, UniformField } from '../compilers/wgsl-layout.js';
import type { MutableSize3 } from './group-size.js';
import type { Views } from './views.js';

const ADDRESS_SPACE_BYTES = 2 ** 32;

type WritableLaunch = { -readonly [Key in keyof Launch]: Launch[Key] } & { regions: (Region | undefined)[] };

export class ShaderVariant {
  readonly variant: Variant;
  readonly launch: WritableLaunch;
  readonly resources: ShaderLayout['resources'];
  packs: readonly Pack[] | undefined;
  readonly #layout: ShaderLayout;
  /** Whether the kernel looks at the addresses of its buffers. */
  readonly #needsAddresses: boolean;
  readonly #words: Uint32Array;
  readonly #regions: (Region | undefined)[];
  readonly #global: MutableSize3 = [1, 1, 1];

  constructor(
    { variant, layout }: WrittenShader,
    private readonly signature: KernelSignature,
  ) {
    this.variant = variant;
    this.resources = layout.resources;
    this.#layout = layout;
    this.#needsAddresses = layout.fields.some(({ kind }) => kind === 'address');
    const values = Uint8Array.from(layout.uniforms);
    this.#words = new Uint32Array(values.buffer);
    this.#regions = new Array(layout.parameterCount).fill(undefined);
    this.launch = {
      values,
      regions: this.#regions,
      sizes: new Array(layout.parameterCount).fill(0),
      dimensions: 3,
      global: this.#global,
      local: layout.groupSize,
      offset: undefined,
      signal: undefined,
    };
  }

  /** Makes `launch` run the user's launch, whose buffers `views` has been fitted to. */
  fill(source: Launch, views: Views, maxBindingBytes: number): void {
    const { bindings, fields, groupSize, firstFreeAddress } = this.#layout;
    if (this.#needsAddresses && views.assignAddresses(firstFreeAddress) > ADDRESS_SPACE_BYTES) {
      throw new LimitError(
        `Kernel '${this.signature.name}' stores pointers or chooses among them, so on WebGPU its buffers must together hold less than 4 GiB.`,
      );
    }
    for (let i = 0; i < bindings.length; i++) this.#bind(i, source, views, maxBindingBytes);
    for (const field of fields) {
      if (field.kind === 'value') this.#copyValue(field, source.values);
      else this.#words[field.offset >> 2] = numberFor(field, source, views);
    }
    for (let i = 0; i < 3; i++) this.#global[i] = alignUp(source.global[i], groupSize[i]);
    this.launch.signal = source.signal;
    this.packs = views.packsAmong?.(bindings);
  }

  #copyValue({ index, offset }: UniformField, from: Uint8Array): void {
    const parameter = this.signature.parameters[index] as ValueParameter;
    const { values } = this.launch;
    for (let i = 0; i < parameter.size; i++) values[offset + i] = from[parameter.offset + i];
  }

  #bind(slot: number, source: Launch, views: Views, maxBindingBytes: number): void {
    const { parameter, cellBytes } = this.#layout.bindings[slot];
    const given = source.regions[parameter] as Region;
    const { allocation } = given;
    const offset = views.starts[parameter];
    const byteLength = alignUp(views.ends[parameter] - offset, cellBytes);
    if (byteLength > maxBindingBytes) {
      const { name } = this.signature.parameters[parameter];
      throw new LimitError(
        `Kernel '${this.signature.name}': '${name}' and the other arguments in its buffer span ${byteLength} bytes, and the device binds at most ${maxBindingBytes}.`,
      );
    }
    if (isRegion(this.#regions[slot], allocation, offset, byteLength)) return;
    this.#regions[slot] = isRegion(given, allocation, offset, byteLength) ? given : { allocation, offset, byteLength };
  }
}

function isRegion(region: Region | undefined, allocation: unknown, offset: number, byteLength: number): boolean {
  return (
    region !== undefined &&
    region.allocation === allocation &&
    region.offset === offset &&
    region.byteLength === byteLength
  );
}

function numberFor({ kind, index, unit }: UniformField, launch: Launch, views: Views): number {
  switch (kind) {
    case 'global_size':
      return launch.global[index];
    case 'global_offset':
      return launch.offset?.[index] ?? 0;
    case 'view_offset':
      return views.offsets[index] / unit;
    case 'first_cell':
      return Math.floor(views.offsets[index] / unit);
    case 'last_cell':
      return Math.floor((views.offsets[index] + ((launch.regions[index] as Region).byteLength || 1) - 1) / unit);
    case 'address':
      return views.addresses[index];
    case 'size':
      return (launch.regions[index] as Region).byteLength;
    default:
      return launch.dimensions;
  }
}
