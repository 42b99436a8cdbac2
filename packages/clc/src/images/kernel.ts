/** A kernel that uses images or samplers, from which an ordinary kernel is made for each choice of them. */
import {
  alignUp,
  IMAGE_FORMATS,
  type ImageFormat,
  type KernelSignature,
  type Parameter,
} from '@kernelport/core/plugin';
import type { FunctionDefinition, Resource, ValidKernel, ValidModule } from '../ir/index.js';
import { loadPart } from '../parts/load.js';
import { Binder, type Known } from './bind.js';
import { samplerOf } from './constants.js';
import { shapes } from './functions.js';
import type { BoundSignature, ImageKey } from './launch.js';
import { Routines } from './library.js';
import type { BoundImage } from './routines.js';
import { inMemory, type StorageChooser } from './storage.js';

/** What runs WebGPU's texture functions. */
export type TextureDriver = 'gpu' | 'swiftshader' | 'other';

/** How a device holds images. */
export interface ImageSupport {
  /** Without it, pixels are tightly packed in global memory. */
  readonly textures?: TextureDriver;
  /** Whether to report what OpenCL C leaves undefined. */
  readonly checked?: boolean;
}

export interface BoundKernel<Definition = FunctionDefinition> {
  readonly definition: Definition;
  readonly resources: readonly Resource[];
}

/** With four channels no part of a pixel is constant, so a kernel for these formats does all that any other does. */
const TYPICAL_FORMATS = { float: 'rgba32float', sint: 'rgba32sint', uint: 'rgba32uint' } as const;
const TYPICAL_SAMPLER = 0;

/** The bytes of an `int4`. */
const SIZE_BYTES = 16;

/** By the positions of a kernel's parameters. */
type KnownArguments = readonly (Known | undefined)[];

export class ImageKernel {
  /** As the user sees it. */
  readonly signature: KernelSignature;
  /** The same for every choice. */
  readonly bound: BoundSignature;
  /** For formats that suit the source, and not yet lowered. It shows the source's mistakes, and what any launch needs. */
  readonly typical: BoundKernel;

  constructor(
    private readonly original: FunctionDefinition,
    private readonly declared: KernelSignature,
    private readonly support: ImageSupport,
    /** The stages that follow the front end. */
    private readonly lower: (kernels: readonly FunctionDefinition[]) => ValidModule,
  ) {
    const floats = this.#argumentsFor(typicalKey(declared.parameters));
    const routines = new Routines(support.checked);
    const asFloats = this.#bind(floats, routines);
    const parameters = declared.parameters.map((parameter, position) => {
      const sampleType = routines.onlySampleTypeOf(floats[position]);
      return sampleType ? { ...parameter, sampleType } : parameter;
    });
    const key = typicalKey(parameters);
    this.typical = `${key}` === `${typicalKey(declared.parameters)}` ? asFloats : this.#bind(this.#argumentsFor(key));
    // The checked device takes an image of any format, and reports the line that misreads it.
    this.signature = support.checked ? declared : { ...declared, parameters };
    this.bound = boundSignature(declared, floats);
  }

  bind(key: ImageKey): BoundKernel<ValidKernel> {
    const { definition, resources } = this.#bind(this.#argumentsFor(key));
    return { definition: this.lower([definition]).kernels[0], resources };
  }

  #bind(known: KnownArguments, routines = new Routines(this.support.checked)): BoundKernel {
    const definition = new Binder(routines).kernel(
      this.original,
      known.filter((each) => each !== undefined),
    );
    return { definition, resources: [...routines.resources] };
  }

  #argumentsFor(key: ImageKey): KnownArguments {
    const { textures } = this.support;
    const storageFor = textures ? loadPart('wgsl-textures').storageOnWebgpu(textures) : tightlyPacked;
    return this.declared.parameters.map((parameter, position) => {
      if (parameter.kind === 'sampler') return samplerOf(key[position] as number);
      if (parameter.kind !== 'image') return undefined;
      const format = key[position] as ImageFormat;
      const storage = storageFor(parameter, position, format, this.original.parameters[position].type);
      return { name: parameter.name, format, shape: shapes[parameter.dimension], storage };
    });
  }
}

const tightlyPacked: StorageChooser = ({ dimension }, _, format) =>
  inMemory(IMAGE_FORMATS[format], shapes[dimension], 1);

/** It follows what `bind.ts` does to parameters. The sizes of images come after the other values. */
function boundSignature(declared: KernelSignature, known: KnownArguments): BoundSignature {
  const parameters: Parameter[] = [];
  const sources: number[] = [];
  let { valueBytes } = declared;
  for (const [position, parameter] of declared.parameters.entries()) {
    if (parameter.kind === 'image') {
      const { name, typeName } = parameter;
      const offset = alignUp(valueBytes, SIZE_BYTES);
      valueBytes = offset + SIZE_BYTES;
      parameters.push({ kind: 'value', name, typeName, offset, size: SIZE_BYTES });
      if ((known[position] as BoundImage).storage.pointer) {
        parameters.push({ kind: 'buffer', name, typeName, writable: parameter.access !== 'read' });
      }
    } else if (parameter.kind !== 'sampler') {
      parameters.push(parameter);
    }
    while (sources.length < parameters.length) sources.push(position);
  }
  return { signature: { ...declared, parameters, valueBytes }, sources };
}

function typicalKey(parameters: readonly Parameter[]): ImageKey {
  return parameters.map((parameter) =>
    parameter.kind === 'image' ? TYPICAL_FORMATS[parameter.sampleType ?? 'float'] : TYPICAL_SAMPLER,
  );
}
