/** Turns `name=VALUE` into a kernel's arguments, guided by its parameters. */
import { readFile } from 'node:fs/promises';
import {
  ArgumentError,
  type ComputeBuffer,
  type ComputeImage,
  type DataType,
  type Kernel,
  local,
  typeOf,
  unpack,
} from '@kernelport/core';
import type { BufferParameter, ImageParameter, Parameter } from '@kernelport/core/plugin';
import { imageAsArray, makeImage, parseSampler } from './images/arguments.js';
import { parseElements } from './literals.js';
import { fromElements, type NdArray, toElements } from './nd-array.js';
import { readNpy } from './npy/file.js';
import { flatten, product, SCALARS } from './scalars.js';
import { parseCounts } from './sizes.js';

/** A buffer made for a parameter, with the shape in which it is printed or saved. */
export interface BufferArgument {
  readonly parameter: BufferParameter;
  readonly buffer: ComputeBuffer;
  readonly element: DataType;
  readonly shape: readonly number[];
}

export interface ImageArgument {
  readonly parameter: ImageParameter;
  readonly image: ComputeImage;
}

/** An argument that can be printed or saved. */
export type MemoryArgument = BufferArgument | ImageArgument;

/** A member of a uniform struct also answers to its own name, where that is unambiguous. */
export function parameterNamed(kernel: Kernel, name: string): Parameter {
  const exact = kernel.parameters.find((parameter) => parameter.name === name);
  const members = kernel.parameters.filter((parameter) => parameter.name.endsWith(`.${name}`));
  if (exact || members.length === 1) return exact ?? members[0];
  const names = kernel.parameters.map((parameter) => parameter.name).join(', ') || 'none';
  throw new ArgumentError(`Kernel ${kernel.name} has no parameter "${name}". Its parameters are: ${names}`);
}

async function makeBuffer({ context }: Kernel, parameter: BufferParameter, text: string): Promise<BufferArgument> {
  if (text.startsWith('@')) {
    const array = await readNpy(text.slice(1));
    const element = parameter.element ?? array.item;
    const { item } = flatten(element);
    const bytes = toElements(array, element);
    const data = item.kind === 'scalar' ? new SCALARS[item.name].array(bytes.buffer) : bytes;
    return { parameter, element, buffer: context.createBuffer(element, data), shape: array.shape };
  }
  const element = parameter.element ?? typeOf('uchar');
  const shaped = (buffer: ComputeBuffer, shape: number[]) => {
    return { parameter, element, buffer, shape: [...shape, ...flatten(element).shape] };
  };
  if (text.startsWith('zeros:')) {
    const shape = parseCounts(text.slice('zeros:'.length));
    if (!shape) throw new ArgumentError('zeros takes a length, such as zeros:1024');
    return shaped(context.createBuffer(element, product(shape)), shape);
  }
  if (!parameter.element) throw new ArgumentError('its element type is not known, so give @file.npy or zeros:BYTES');
  const values = parseElements(text, element);
  return shaped(context.createBuffer(element, values as never[]), [values.length]);
}

async function makeValue(parameter: Exclude<Parameter, BufferParameter>, text: string): Promise<unknown> {
  if (parameter.kind === 'local') {
    const [, bytes] = /^(?:local:)?(\d+)$/.exec(text) ?? [];
    if (!bytes) throw new ArgumentError('local memory takes a size in bytes, such as local:256');
    return local(Number(bytes));
  }
  if (parameter.kind === 'sampler') return parseSampler(text);
  if (parameter.kind !== 'value') throw new ArgumentError('no argument can stand for this type');
  const { type } = parameter;
  const array = text.startsWith('@') ? await readNpy(text.slice(1)) : undefined;
  if (!type && array) return array.bytes;
  if (!type) throw new ArgumentError('only the driver knows its layout, so give its bytes as @file.npy');
  const values = array ? unpack(type, toElements(array, type)) : parseElements(text, type);
  if (values.length !== 1) throw new ArgumentError(`it takes one value; got ${values.length}`);
  return values[0];
}

export async function bindArguments(kernel: Kernel, path: string, values: ReadonlyMap<string, string>) {
  const args = new Map<string, unknown>();
  const memory: MemoryArgument[] = [];
  for (const [name, text] of values) {
    const parameter = parameterNamed(kernel, name);
    if (args.has(parameter.name)) throw new ArgumentError(`${parameter.name} is given twice`);
    try {
      if (parameter.kind === 'buffer' && text === 'null') {
        args.set(parameter.name, null);
      } else if (parameter.kind === 'buffer') {
        const made = await makeBuffer(kernel, parameter, text);
        memory.push(made);
        args.set(parameter.name, made.buffer);
      } else if (parameter.kind === 'image') {
        const image = await makeImage(kernel.context, parameter, text, await readFile(path, 'utf8'));
        memory.push({ parameter, image });
        args.set(parameter.name, image);
      } else {
        args.set(parameter.name, await makeValue(parameter, text));
      }
    } catch (cause) {
      if (!(cause instanceof ArgumentError)) throw cause;
      throw new ArgumentError(`Argument ${name} (${parameter.typeName}): ${cause.message}`, { cause });
    }
  }
  return { args: Object.fromEntries(args) as Parameters<Kernel['launch']>[0], memory };
}

export async function readBack(argument: MemoryArgument): Promise<NdArray> {
  if ('image' in argument) return imageAsArray(argument.image);
  const { buffer, element, shape } = argument;
  const data = await buffer.read();
  return fromElements(new Uint8Array(data.buffer as ArrayBuffer, data.byteOffset, data.byteLength), element, shape);
}
