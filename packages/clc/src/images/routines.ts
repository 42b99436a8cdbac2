/**
 * The code of the image functions, in OpenCL C, for one image's format and one sampler. Each routine takes the image's
 * `size`, then its `pixels` if they are in memory, and then the arguments that follow the image and the sampler.
 * No coordinate makes a routine touch memory outside its image.
 */
import { IMAGE_FORMATS, type ImageFormat, type Sampler, type SampleType } from '@kernelport/core/plugin';
import { type FunctionDefinition, type ImageMistake, scalars, type Type, vectorOf, voidType } from '../ir/index.js';
import { native, temporary } from '../transform/nodes.js';
import { type Axis, floatAxis, hasBorder, integerAxis, isInside, layerAxis, unnormalized } from './addressing.js';
import type { Shape } from './functions.js';
import { type PixelStorage, type Snippet, sampleScalars, texelType } from './storage.js';

/** An image that a kernel has been given. */
export interface BoundImage {
  /** Of the kernel's parameter. */
  readonly name: string;
  readonly format: ImageFormat;
  readonly shape: Shape;
  readonly storage: PixelStorage;
}

/** A use of a read or write function. */
export interface ImageAccess {
  /** As the source calls it. */
  readonly name: string;
  readonly sampleType: SampleType;
  /** The type of the value that it gives or takes. */
  readonly color: Type;
  readonly coordinates: 'int' | 'float';
  readonly sampler?: Required<Sampler>;
}

/** What a read without a sampler does. */
const NO_SAMPLER: Required<Sampler> = { filter: 'nearest', address: 'none', normalized: false };

const AXIS_NAMES = ['x', 'y', 'z'];
const CHANNELS: Readonly<Record<number, string>> = { 1: '.x', 2: '.xy', 4: '' };

function colorType(sampleType: SampleType): string {
  return `${sampleScalars[sampleType].name}4`;
}

/** Writes one routine. One of the wrong type for its format, such as `read_imagei` on floats, passes on the bits. */
export class RoutineWriter {
  /** The functions without a body that the routine calls. */
  readonly natives: FunctionDefinition[] = [];
  readonly #names: readonly string[];

  /** A `checked` routine reports what OpenCL C leaves undefined. */
  constructor(
    private readonly image: BoundImage,
    private readonly checked: boolean,
  ) {
    const { axes, layered } = image.shape;
    this.#names = AXIS_NAMES.slice(0, axes + Number(layered));
  }

  query(result: Type, expression: string): string {
    return `${result.name} routine(${this.#imageParameters}) { return ${expression}; }`;
  }

  read(access: ImageAccess): string {
    const { sampleType, color, coordinates } = access;
    const format = IMAGE_FORMATS[this.image.format];
    const [sampler, misuse] = this.#effectiveSampler(access);
    const channels = ['texel', ...['0', '0', '1'].slice(format.order.length - 1)];
    const stored = `(${colorType(format.sampleType)})(${channels.join(', ')})`;
    return `${color.name} routine(${this.#imageParameters}, ${this.#pointType(coordinates)} point) {
      ${this.#checkSampleType(access, 'read')}
      ${misuse ? this.#report({ access: 'read', problem: misuse }) : ''}
      ${this.#texel(access, sampler)}
      return convert_${color.name}(as_${colorType(sampleType)}(${stored}));
    }`;
  }

  write(access: ImageAccess): string {
    const format = IMAGE_FORMATS[this.image.format];
    const at = this.#names.map((name) => this.#coordinate(name));
    const color = `as_${colorType(format.sampleType)}(convert_${colorType(access.sampleType)}(color))`;
    return `void routine(${this.#imageParameters}, ${this.#pointType('int')} point, ${access.color.name} color) {
      ${this.#checkSampleType(access, 'write')}
      ${texelType(format)} texel = ${color}${CHANNELS[format.order.length]};
      if (${this.#allInside(at)}) {
        ${this.#use(this.image.storage.store(at, 'texel'))}
      } else {
        ${this.#report({ access: 'write' }, at)}
      }
    }`;
  }

  get #imageParameters(): string {
    const { pointer } = this.image.storage;
    return pointer ? `int4 size, ${pointer.name} pixels` : 'int4 size';
  }

  #pointType(element: ImageAccess['coordinates']): string {
    return vectorOf(scalars[element], this.image.shape.lanes).name;
  }

  #coordinate(name: string): string {
    return this.image.shape.lanes === 1 ? 'point' : `point.${name}`;
  }

  #allInside(at: readonly string[]): string {
    return at.map((index, axis) => isInside(index, `size.${AXIS_NAMES[axis]}`)).join(' && ');
  }

  #use({ text, natives = [] }: Snippet): string {
    this.natives.push(...natives);
    return text;
  }

  /** The sampler without the settings whose result is undefined for this read, and the reason if it had any. */
  #effectiveSampler({ sampler = NO_SAMPLER, coordinates, sampleType }: ImageAccess): [Required<Sampler>, string?] {
    const normalized = sampler.normalized && coordinates === 'float';
    const filters = coordinates === 'float' && sampleType === 'float' && this.#holds('float');
    const filter = filters ? sampler.filter : 'nearest';
    const address = sampler.address.endsWith('repeat') && !normalized ? 'clamp-to-edge' : sampler.address;
    const effective = { filter, address, normalized };
    if (normalized !== sampler.normalized)
      return [effective, 'with integer coordinates and a sampler for normalized ones'];
    if (address !== sampler.address)
      return [effective, 'with a sampler that repeats, which needs normalized coordinates'];
    if (filter !== sampler.filter)
      return [effective, 'with a linear filter, which needs float coordinates and float pixels'];
    return [effective];
  }

  #holds(sampleType: SampleType): boolean {
    return IMAGE_FORMATS[this.image.format].sampleType === sampleType;
  }

  /** Statements that declare `texel`. */
  #texel({ coordinates, sampler: given }: ImageAccess, sampler: Required<Sampler>): string {
    const { shape, storage, format } = this.image;
    const type = texelType(IMAGE_FORMATS[format]);
    const isFloat = coordinates === 'float';
    // Without a sampler, a layer is a coordinate like the others.
    const addressed = this.#names.slice(0, given ? shape.axes : undefined);
    const layer = this.#names.slice(addressed.length).map((name) => layerAxis(name, this.#coordinate(name), isFloat));

    const point = this.#names.map((name, axis) => (axis < shape.axes ? this.#coordinate(name) : name));
    const filtered = storage.sample?.(point, sampler);
    if (filtered) return `${layer[0]?.code ?? ''}\n${type} texel = ${this.#use(filtered)};`;

    const axes = addressed.map((name) =>
      isFloat
        ? floatAxis(name, this.#coordinate(name), sampler)
        : integerAxis(name, this.#coordinate(name), sampler.address),
    );
    const terms = combinations([...axes, ...layer]).map((taps) => {
      const at = taps.map(({ index }) => index);
      const inside = this.#use(storage.load(at));
      const texel = hasBorder(sampler.address)
        ? `(${this.#allInside(at.slice(0, axes.length))} ? ${inside} : (${type})0)`
        : inside;
      return [...taps.flatMap(({ weight }) => weight ?? []), texel].join(' * ');
    });
    return `${[...axes, ...layer].map(({ code }) => code).join('\n')}
      ${sampler.address === 'none' ? this.#checkInside(addressed, isFloat, sampler) : ''}
      ${type} texel = ${terms.join(' + ')};`;
  }

  /** A linear filter may reach past the edge from a point inside the image, and has a result on the far edge too. */
  #checkInside(addressed: readonly string[], isFloat: boolean, sampler: Required<Sampler>): string {
    if (!this.checked) return '';
    const exact = addressed.map((name) => `(${unnormalized(name, this.#coordinate(name), sampler)})`);
    const below = sampler.filter === 'linear' ? '<=' : '<';
    const inside = exact.map((u, axis) => `${u} >= 0 && ${u} ${below} size.${addressed[axis]}`);
    const at = [...exact.map((u) => (isFloat ? `floor${u}` : u)), ...this.#names.slice(addressed.length)];
    return `if (!(${inside.join(' && ')})) { ${this.#report({ access: 'read' }, at)} }`;
  }

  #checkSampleType({ name, sampleType }: ImageAccess, access: ImageMistake['access']): string {
    if (this.#holds(sampleType)) return '';
    const { format } = this.image;
    const suffix = { float: 'f', sint: 'i', uint: 'ui' }[IMAGE_FORMATS[format].sampleType];
    return this.#report({ access, problem: `with ${name}, but its format ${format} needs ${access}_image${suffix}` });
  }

  /** A statement that tells the checked device of a mistake, and of the pixel if there is one. */
  #report(details: Pick<ImageMistake, 'access' | 'problem'>, at: readonly string[] = []): string {
    if (!this.checked) return '';
    const args = [...AXIS_NAMES.map((_, axis) => at[axis] ?? '0'), ...AXIS_NAMES.map((name) => `size.${name}`)];
    const name = `report${this.natives.length}`;
    this.natives.push({
      ...native(name, voidType),
      parameters: args.map(() => temporary('number', scalars.double)),
      mistake: { ...details, image: this.image.name, coordinates: this.#names.length },
    });
    return `${name}(${args.join(', ')});`;
  }
}

/** Every choice of one tap from each axis, with the first axis changing fastest. */
function combinations(axes: readonly Axis[]): Axis['taps'][] {
  return axes.reduce<Axis['taps'][]>(
    (chosen, { taps }) => taps.flatMap((tap) => chosen.map((some) => [...some, tap])),
    [[]],
  );
}
