/** Compiles the routines of one kernel's image functions. */
import type { Sampler, SampleType } from '@kernelport/core/plugin';
import { SourceError } from '../diagnostics.js';
import type { CheckerSettings } from '../front/checker/context.js';
import { builtinFinder, compileLibraryFunction } from '../front/checker/library.js';
import { elementOf, type FunctionDefinition, type NumericType, type Resource, scalars } from '../ir/index.js';
import { cached } from '../transform/nodes.js';
import { queryOf, sampleTypeOf } from './functions.js';
import { type BoundImage, RoutineWriter } from './routines.js';

export class Routines {
  /** The textures and samplers that the routines use. */
  readonly resources = new Set<Resource>();
  /** What the read and write functions have taken each image's pixels to be. */
  readonly #sampleTypes = new Map<unknown, Set<SampleType>>();

  constructor(private readonly checked = false) {}

  /** Gives nothing unless the routines so far read or write `image`, and all as one type. */
  onlySampleTypeOf(image: unknown): SampleType | undefined {
    const [first, second] = this.#sampleTypes.get(image) ?? [];
    return second ? undefined : first;
  }

  /** The code of an image function, for an image and perhaps a sampler. */
  define(prototype: FunctionDefinition, image: BoundImage, sampler?: Required<Sampler>): FunctionDefinition {
    const writer = new RoutineWriter(image, this.checked);
    const source = this.#source(writer, prototype, image, sampler);
    for (const { resources = [] } of writer.natives) for (const resource of resources) this.resources.add(resource);
    const name = prototype.name.replace(/image(?:f|h|i|ui)?/, () => image.name);
    // A report to the checked device does not count as an effect.
    return { ...this.#compile(source, writer.natives, prototype), name, pure: prototype.pure };
  }

  #compile(source: string, natives: readonly FunctionDefinition[], prototype: FunctionDefinition): FunctionDefinition {
    // Reports take doubles.
    const fp64 = this.checked;
    const find: CheckerSettings['findBuiltins'] = (name, withHalf) => {
      const native = natives.find((each) => each.name === name);
      if (!native) return builtinFinder(fp64)(name, withHalf);
      return [{ parameters: native.parameters.map(({ type }) => type), define: () => native }];
    };
    const compiled = compileLibraryFunction('routine', source, fp64, find);
    if (typeof compiled !== 'string') return compiled;
    throw new SourceError(prototype.location, `the built-in ${prototype.name} is faulty: ${compiled}`);
  }

  #source(
    writer: RoutineWriter,
    prototype: FunctionDefinition,
    image: BoundImage,
    sampler?: Required<Sampler>,
  ): string {
    const { name, parameters, result } = prototype;
    const query = queryOf(name, image.shape);
    if (query) return writer.query(...query);
    const sampleType = sampleTypeOf(name);
    cached(this.#sampleTypes, image, () => new Set()).add(sampleType);
    const last = parameters[parameters.length - 1].type as NumericType;
    if (name.startsWith('write')) return writer.write({ name, sampleType, color: last, coordinates: 'int' });
    const coordinates = elementOf(last) === scalars.float ? 'float' : 'int';
    return writer.read({ name, sampleType, color: result, coordinates, sampler });
  }
}
