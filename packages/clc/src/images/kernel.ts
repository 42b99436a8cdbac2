/** A kernel that uses images or samplers, from which an ordinary kernel is made for each choice of them. */
import {
  alignUp,
  IMAGE_FORMATS,
  type ImageFormat,
  type ImageParameter,
  type KernelSignature,
  type Parameter,
  type Sampler,
  type SampleType,
} from '@kernelport/core/plugin';
import type { FunctionDefinition, Resource, ValidKernel, ValidModule } from '../ir/index.js';
import { loadPart } from '../parts/load.js';
import { Binder, isImage, type Known } from './bind.js';
import { samplerOf } from './constants.js';
import { shapes } from './functions.js';
import type { BoundSignature, ImageKey } from './launch.js';
import { Routines } from './library.js';
import { inMemory, type PixelStorage } from './storage.js';

/**
 * How a device holds images: in its memory, with or without checks, or in WebGPU's textures, with or without hardware
 * that is worth asking to filter and convert.
 */
export type ImageSupport = 'memory' | 'checked-memory' | 'textures' | 'hardware-textures';

export interface BoundKernel<Definition = FunctionDefinition> {
  readonly definition: Definition;
  readonly resources: readonly Resource[];
}

/** With four channels no part of a pixel is constant, so a kernel for these formats does all that any other does. */
const TYPICAL_FORMATS = { float: 'rgba32float', sint: 'rgba32sint', uint: 'rgba32uint' } as const;
const TYPICAL_SAMPLER = 0;

/** The bytes of an `int4`. */
const SIZE_BYTES = 16;

export class ImageKernel {
  /** As the user sees it. */
  readonly signature: KernelSignature;
  /** The same for every choice. */
  readonly bound: BoundSignature;
  /** For formats that suit the source, and not yet lowered. It shows the source's mistakes, and what a launch of any choice needs. */
  readonly typical: BoundKernel;

  constructor(
    private readonly original: FunctionDefinition,
    private readonly declared: KernelSignature,
    private readonly support: ImageSupport,
    /** The stages that follow the front end. */
    private readonly lower: (kernels: readonly FunctionDefinition[]) => ValidModule,
  ) {
    const asFloats = this.#bind(typicalKey(declared.parameters));
    const parameters = declared.parameters.map((parameter, position) => {
      const sampleType = asFloats.sampleTypeAt(position);
      return sampleType ? { ...parameter, sampleType } : parameter;
    });
    const key = typicalKey(parameters);
    this.typical = `${key}` === `${typicalKey(declared.parameters)}` ? asFloats : this.#bind(key);
    // The checked device takes an image of any format, and reports the line that misreads it.
    this.signature = support === 'checked-memory' ? declared : { ...declared, parameters };
    this.bound = this.#boundSignature();
  }

  bind(key: ImageKey): BoundKernel<ValidKernel> {
    const { definition, resources } = this.#bind(key);
    return { definition: this.lower([definition]).kernels[0], resources };
  }

  #bind(key: ImageKey): BoundKernel & { sampleTypeAt(position: number): SampleType | undefined } {
    const known = this.declared.parameters.map((parameter, position): Known | undefined => {
      if (parameter.kind === 'sampler') return samplerOf(key[position] as number) as Required<Sampler>;
      if (parameter.kind !== 'image') return undefined;
      const format = key[position] as ImageFormat;
      const storage = this.#storageFor(parameter, position, format);
      return { name: parameter.name, format, shape: shapes[parameter.dimension], storage };
    });
    const routines = new Routines(this.support === 'checked-memory');
    const definition = new Binder(routines).kernel(
      this.original,
      known.filter((each) => each !== undefined),
    );

    function sampleTypeAt(position: number): SampleType | undefined {
      const image = known[position];
      const [first, second] = (image && isImage(image) && routines.sampleTypes.get(image)) || [];
      return second ? undefined : first;
    }

    return { definition, resources: [...routines.resources], sampleTypeAt };
  }

  #storageFor(parameter: ImageParameter, position: number, format: ImageFormat): PixelStorage {
    if (this.support.endsWith('memory')) return inMemory(IMAGE_FORMATS[format], shapes[parameter.dimension], 1);
    return loadPart('textures').onWebgpu(parameter, position, format, this.support === 'hardware-textures');
  }

  /** It follows what `bind.ts` does to parameters. The sizes of images come after the other values. */
  #boundSignature(): BoundSignature {
    const parameters: Parameter[] = [];
    const sources: number[] = [];
    let { valueBytes } = this.declared;
    for (const [position, parameter] of this.declared.parameters.entries()) {
      if (parameter.kind === 'image') {
        const { name, typeName } = parameter;
        const offset = alignUp(valueBytes, SIZE_BYTES);
        valueBytes = offset + SIZE_BYTES;
        parameters.push({ kind: 'value', name, typeName, offset, size: SIZE_BYTES });
        if (this.#storageFor(parameter, position, TYPICAL_FORMATS.float).pointer) {
          parameters.push({ kind: 'buffer', name, typeName, writable: parameter.access !== 'read' });
        }
      } else if (parameter.kind !== 'sampler') {
        parameters.push(parameter);
      }
      while (sources.length < parameters.length) sources.push(position);
    }
    return { signature: { ...this.declared, parameters, valueBytes }, sources };
  }
}

function typicalKey(parameters: readonly Parameter[]): ImageKey {
  return parameters.map((parameter) =>
    parameter.kind === 'image' ? TYPICAL_FORMATS[parameter.sampleType ?? 'float'] : TYPICAL_SAMPLER,
  );
}
