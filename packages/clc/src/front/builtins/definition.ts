/** How the library's files state a function once for many types, and how that becomes the checker's overloads. */
import {
  type AddressSpace,
  lanesOf,
  type NumericType,
  pointerTo,
  type ScalarName,
  scalars,
  type Type,
  vectorLanes,
  vectorOf,
} from '../../ir/index.js';
import type { LibraryTarget, Overload } from './library.js';
import { eachLane, instantiate, typeResolver } from './template.js';

/** The statements of a function, in the language of `template.ts`. */
export type Body = string | ((type: NumericType, target: LibraryTarget) => string);

export interface Definition {
  /** `T` is each of these elements in each of these widths. */
  readonly elements: readonly ScalarName[];
  readonly widths: readonly number[];
  /** A prototype. A pointer that names no address space is offered in all that it can be in. */
  readonly signature: string;
  readonly body: Body;
}

export const signedIntegers: readonly ScalarName[] = ['char', 'short', 'int', 'long'];
export const unsignedIntegers: readonly ScalarName[] = ['uchar', 'ushort', 'uint', 'ulong'];
export const integers: readonly ScalarName[] = [...signedIntegers, ...unsignedIntegers];
export const floats: readonly ScalarName[] = ['float', 'double'];
export const numbers: readonly ScalarName[] = [...integers, ...floats];
export const allWidths: readonly number[] = [1, ...vectorLanes];

const PARAMETER = /^(?:const )?(?:(private|local|global|constant|generic) )?(\w+) (\*?)(\w+)$/;
export const WRITABLE_SPACES: readonly AddressSpace[] = ['private', 'local', 'global', 'generic'];

/** A function for the given widths. */
export function define(
  elements: readonly ScalarName[],
  widths: readonly number[],
  signature: string,
  body: Body,
): Definition {
  return { elements, widths, signature, body };
}

/** A function whose body is right for scalars and vectors alike. */
export function generic(elements: readonly ScalarName[], signature: string, body: Body): Definition {
  return define(elements, allWidths, signature, body);
}

/** A function of scalars only. */
export function scalar(elements: readonly ScalarName[], signature: string, body: Body): Definition {
  return define(elements, [1], signature, body);
}

/** A function whose body is for scalars, since it branches. Vectors apply it to each lane. */
export function lanewise(elements: readonly ScalarName[], signature: string, body: Body): Definition {
  return generic(elements, signature, (type, target) => {
    if (type.kind === 'scalar') return textOf(body, type, target);
    const { result, name, parameters } = parseSignature(signature);
    const call = (select: string) => `${name}(${parameters.map((text) => text.split(' ')[1] + select).join(', ')})`;
    return `return (${result})(${eachLane(lanesOf(type), call).join(', ')});`;
  });
}

/** The form of a vector function that takes scalars for its `S` or `int` parameters, and widens them. */
export function widening(elements: readonly ScalarName[], signature: string): Definition {
  return define(elements, vectorLanes, signature, () => {
    const { name, parameters } = parseSignature(signature);
    const args = parameters.map((text) => text.replace(/^[ST] /, '(T)').replace(/^int /, '(intn)'));
    return `return ${name}(${args.join(', ')});`;
  });
}

export function nameOf({ signature }: Definition): string {
  return signature.slice(signature.indexOf(' ') + 1, signature.indexOf('('));
}

/** Finds definitions by name. They are listed at the first search, which many programs never make. */
export function finder(list: () => readonly Definition[]): (name: string) => Definition[] | undefined {
  const byName = new Map<string, Definition[]>();
  return (wanted) => {
    if (byName.size === 0) {
      for (const definition of list()) {
        const name = nameOf(definition);
        byName.set(name, (byName.get(name) ?? []).concat(definition));
      }
    }
    return byName.get(wanted);
  };
}

export function parseSignature(signature: string): { result: string; name: string; parameters: string[] } {
  const [, result, name, list] = /^(\w+) (\w+)\((.*)\)$/.exec(signature) as RegExpExecArray;
  return { result, name, parameters: list.split(', ') };
}

function textOf(body: Body, type: NumericType, target: LibraryTarget): string {
  return typeof body === 'string' ? body : body(type, target);
}

/** Reads a parameter once, and gives its type for each `T`. */
function parameterType(text: string): (type: NumericType) => Type {
  const [, space, word, star] = PARAMETER.exec(text) as RegExpExecArray;
  const resolve = typeResolver(word);
  return star ? (type) => pointerTo(resolve(type), space as AddressSpace) : resolve;
}

/** The parameter lists that come from giving an address space to the pointer that lacks one. */
function withSpaces(parameters: string[]): string[][] {
  const open = parameters.findIndex((text) => /^(const )?\w+ \*/.test(text));
  if (open < 0) return [parameters];
  const spaces = parameters[open].startsWith('const ') ? [...WRITABLE_SPACES, 'constant'] : WRITABLE_SPACES;
  return spaces.map((space) => parameters.with(open, parameters[open].replace(/\w+ \*/, `${space} $&`)));
}

export function overloadsOf({ elements, widths, signature, body }: Definition, target: LibraryTarget): Overload[] {
  const { result, name, parameters } = parseSignature(signature);
  const types = elements
    .filter((element) => target.fp64 || element !== 'double')
    .flatMap((element) => widths.map((lanes) => vectorOf(scalars[element], lanes)));
  return withSpaces(parameters).flatMap((list) => {
    const parameterTypes = list.map(parameterType);
    return types.map((type) => ({
      parameters: parameterTypes.map((typeFor) => typeFor(type)),
      source: () => instantiate(`${result} ${name}(${list.join(', ')}) {\n${textOf(body, type, target)}\n}`, type),
    }));
  });
}
