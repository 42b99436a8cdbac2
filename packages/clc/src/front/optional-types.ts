/**
 * Decides how much a program learns of `half` and `double` where they are slow or emulated. It is read first as if the
 * device had neither extension, so that it takes its own `float` path if it has one, and again only if that fails.
 */
import type { Diagnostics } from '../diagnostics.js';
import type { FunctionEntity } from './checker/context.js';
import type { Token } from './lexer/token.js';
import type { TargetFeatures } from './target.js';

/** One run of the front end. */
export interface Reading {
  readonly target: TargetFeatures;
  readonly diagnostics: Diagnostics;
  /** Absent if the preprocessor failed. */
  readonly tokens: readonly Token[] | undefined;
  /** Absent if there was an error. */
  readonly kernels: readonly FunctionEntity[] | undefined;
}

type Reader = (target: TargetFeatures) => Reading;

const EXTENSION_CHOICES = [['cl_khr_fp16'], ['cl_khr_fp64'], ['cl_khr_fp16', 'cl_khr_fp64']];

const NAMES_DOUBLE = /^(?:as_|convert_)?double/;

/** The sets of extensions to tell a program of, one after another, if it stops at an `#error` without them. */
export function extensionsToTry(text: string): string[][] {
  return EXTENSION_CHOICES.filter((choice) => choice.every((name) => text.includes(name)));
}

export function mayNameDouble(tokens: readonly Token[]): boolean {
  return tokens.some(({ text }) => NAMES_DOUBLE.test(text));
}

export function readWithOptionalTypes(text: string, target: TargetFeatures, read: Reader): Reading {
  const plain = read(target);
  if (plain.tokens) return withDoubles(plain, read);

  for (const extensions of extensionsToTry(text)) {
    const told = read({ ...target, extensions: [...(target.extensions ?? []), ...extensions] });
    if (told.tokens) return withDoubles(told, read);
  }
  return plain;
}

/** Takes the kernels that need `double` from a second reading. The others keep their `float` literals, and their speed. */
function withDoubles(first: Reading, read: Reader): Reading {
  const { fp64 = 'where-named' } = first.target;
  const isWhole = first.kernels?.every((kernel) => !kernel.unsupported);
  if (fp64 !== 'where-named' || isWhole || !mayNameDouble(first.tokens ?? [])) return first;
  const second = read({ ...first.target, fp64: 'software' });
  const withoutDouble = new Map(
    first.kernels?.filter((kernel) => !kernel.unsupported).map((kernel) => [kernel.definition.name, kernel]),
  );
  return { ...second, kernels: second.kernels?.map((kernel) => withoutDouble.get(kernel.definition.name) ?? kernel) };
}
