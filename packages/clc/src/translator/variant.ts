/** A shader as text, with the launch that runs it. The launch is refilled in place. */
import { LimitError } from '@kernelport/core';
import {
  alignUp,
  type KernelSignature,
  type Launch,
  type Region,
  type ValueParameter,
  type Variant,
} from '@kernelport/core/plugin';
import type { ArgumentSource, Shader, Specialization } from '../back/wgsl/passes/shader.js';
import { writeModule } from '../back/wgsl/write/writer.js';
import type { ArrayType, Variable } from '../ir/index.js';
import type { MutableSize3 } from './group-size.js';
import type { Views } from './views.js';

/** WebGPU counts each variable of a group's memory, and a uniform block, in these units. */
export const blockBytes = 16;

const ADDRESS_SPACE_BYTES = 2 ** 32;

interface Binding {
  readonly variable: Variable;
  readonly parameter: number;
  readonly cellBytes: number;
}

interface Field extends ArgumentSource {
  readonly unit: number;
  /** In the uniform block. */
  readonly offset: number;
}

type WritableLaunch = { -readonly [Key in keyof Launch]: Launch[Key] };

export class ShaderVariant {
  readonly variant: Variant;
  readonly launch: WritableLaunch;
  readonly bindings: Binding[] = [];
  readonly localVariables: Variable[] = [];
  readonly localMemoryBytes: number;
  /** The buffer parameters whose addresses the kernel looks at. */
  readonly addressed: number[];
  readonly #fields: Field[] = [];
  readonly #words: Uint32Array;
  readonly #regions: (Region | undefined)[];
  readonly #global: MutableSize3 = [1, 1, 1];

  constructor(
    readonly shader: Shader,
    readonly specialization: Specialization,
    private readonly signature: KernelSignature,
  ) {
    const { text, entries, votes } = writeModule([shader]);
    this.variant = { text, kernel: entries[0] };
    const tables: [contents: Uint8Array, offset: number][] = [];
    let valueBytes = 0;
    for (const [variable, storage] of shader.globals) {
      if (storage.kind === 'workgroup') this.localVariables.push(variable);
      if (storage.kind === 'buffer') {
        this.bindings.push({
          variable,
          parameter: storage.parameter,
          cellBytes: (variable.type as ArrayType).element.size,
        });
      }
      if (storage.kind !== 'argument') continue;
      const { kind, index, unit = 1, contents } = storage.source;
      const offset = alignUp(valueBytes, variable.type.align);
      if (contents) tables.push([contents, offset]);
      else this.#fields.push({ kind, index, unit, offset });
      valueBytes = offset + variable.type.size;
    }
    this.localMemoryBytes = this.localVariables.reduce(
      (sum, { type }) => sum + alignUp(type.size, blockBytes),
      votes ? blockBytes : 0,
    );
    this.addressed = this.#fields.filter(({ kind }) => kind === 'address').map(({ index }) => index);

    const values = new Uint8Array(alignUp(valueBytes, blockBytes));
    for (const [contents, offset] of tables) values.set(contents, offset);
    const parameterCount = this.bindings.length + this.#fields.length + tables.length;
    this.#words = new Uint32Array(values.buffer);
    this.#regions = new Array(parameterCount).fill(undefined);
    this.launch = {
      values,
      regions: this.#regions,
      sizes: new Array(parameterCount).fill(0),
      dimensions: 3,
      global: this.#global,
      local: shader.groupSize,
      offset: undefined,
      signal: undefined,
    };
  }

  /** Makes `launch` run the user's launch, whose buffers `views` has been fitted to. */
  fill(source: Launch, views: Views, maxBindingBytes: number): void {
    if (this.addressed.length > 0 && views.assignAddresses(this.shader.firstFreeAddress) > ADDRESS_SPACE_BYTES) {
      throw new LimitError(
        `Kernel '${this.signature.name}' stores pointers or chooses among them, so on WebGPU its buffers must together hold less than 4 GiB.`,
      );
    }
    for (let i = 0; i < this.bindings.length; i++) this.#bind(i, source, views, maxBindingBytes);
    for (const field of this.#fields) {
      if (field.kind === 'value') this.#copyValue(field, source.values);
      else this.#words[field.offset >> 2] = numberFor(field, source, views);
    }
    for (let i = 0; i < 3; i++) this.#global[i] = alignUp(source.global[i], this.shader.groupSize[i]);
    this.launch.signal = source.signal;
  }

  #copyValue({ index, offset }: Field, from: Uint8Array): void {
    const parameter = this.signature.parameters[index] as ValueParameter;
    const { values } = this.launch;
    for (let i = 0; i < parameter.size; i++) values[offset + i] = from[parameter.offset + i];
  }

  #bind(slot: number, source: Launch, views: Views, maxBindingBytes: number): void {
    const { parameter, cellBytes } = this.bindings[slot];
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

function numberFor({ kind, index, unit }: Field, launch: Launch, views: Views): number {
  switch (kind) {
    case 'global_size':
      return launch.global[index];
    case 'global_offset':
      return launch.offset?.[index] ?? 0;
    case 'view_offset':
      return views.offsets[index] / unit;
    case 'address':
      return views.addresses[index];
    case 'size':
      return (launch.regions[index] as Region).byteLength;
    default:
      return launch.dimensions;
  }
}
