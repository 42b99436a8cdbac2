/**
 * Reading source that a native driver will compile. Such source may use what this compiler does not know, so bodies are
 * skipped, other declarations may fail, and where a signature could come out wrong there is no answer at all.
 */
import type { CompilerMessage, DeviceDescription, KernelSignature } from '@kernelport/core/plugin';
import { Diagnostics, TolerantDiagnostics } from '../diagnostics.js';
import { check, isKernel } from './checker/checker.js';
import type { CheckerSettings } from './checker/context.js';
import { signatureOf } from './checker/signature.js';
import type { Token } from './lexer/token.js';
import { deviceDefines, readFlags, type SourceText } from './options.js';
import { kernelWords } from './parser/keywords.js';
import { Parser } from './parser/parser.js';
import type { FunctionNode } from './parser/syntax.js';
import { type Guess, type Preprocessed, runPreprocessor } from './preprocessor/preprocessor.js';

/** What decides the macros that a program sees. */
export type DeviceTraits = Pick<DeviceDescription, 'extensions' | 'byteOrder'>;

export interface Outline {
  readonly signatures: readonly KernelSignature[];
  /** The whole program, preprocessed. */
  readonly tokens: readonly Token[];
}

const SETTINGS: CheckerSettings = {
  fp64: 'native',
  int64Atomics: true,
  singlePrecisionConstants: false,
  reflecting: true,
  findBuiltins: () => [],
};

function preprocessFor(
  source: SourceText,
  device: DeviceTraits,
  diagnostics: Diagnostics,
  keepStandardMacros: boolean,
) {
  const defines = [...readFlags(source.flags ?? []).defines, ...deviceDefines(device.extensions, device.byteOrder)];
  return diagnostics.run(() => runPreprocessor(source.text, { file: '', defines, keepStandardMacros }, diagnostics));
}

/** Runs the preprocessor for a tool that prints the tokens again: `INT_MAX` and the like are left for the driver. */
export function preprocess(
  source: SourceText,
  device: DeviceTraits,
): { readonly result: Preprocessed | undefined; readonly messages: readonly CompilerMessage[] } {
  const diagnostics = new Diagnostics();
  return { result: preprocessFor(source, device, diagnostics, true), messages: diagnostics.messages };
}

/** Finds every kernel, or gives nothing. */
export function outline(source: SourceText, device: DeviceTraits): Outline | undefined {
  const preprocessed = preprocessFor(source, device, new Diagnostics('ignore'), false);
  if (!preprocessed) return undefined;
  const { tokens, guesses } = preprocessed;
  if (tokens.some(({ kind, text }) => kind === 'pragma' && /^pack\b/.test(text))) return undefined;

  const diagnostics = new TolerantDiagnostics();
  return diagnostics.run(() => {
    let skippedKernel = false;
    const nodes = new Parser(tokens, diagnostics, true).translationUnit((skipped) => {
      skippedKernel ||= skipped.some(({ text }) => kernelWords.has(text));
    });
    const definitions = nodes.filter((node) => node.kind === 'definition');
    if (skippedKernel || !guessesAreHarmless(guesses, tokens, definitions)) return undefined;
    const kernels = check(nodes, SETTINGS, diagnostics).filter(isKernel);
    const bodies = new Set(kernels.map((kernel) => kernel.bodyStart));
    const foundAll = definitions.every(({ specifiers, body }) => !specifiers.isKernel || bodies.has(body.token));
    return foundAll ? { signatures: kernels.map((kernel) => signatureOf(kernel, true)), tokens } : undefined;
  });
}

/** A guess cannot change a signature if it changes no macro, and any code under it is inside a function's body. */
function guessesAreHarmless(
  guesses: readonly Guess[],
  tokens: readonly Token[],
  definitions: readonly FunctionNode[],
): boolean {
  const bodies = new Set(definitions.map(({ body }) => body.token));
  let depth = 0;
  let inFunction = false;
  let index = 0;
  return guesses.every((guess) => {
    for (; index < guess.index; index++) {
      if (tokens[index].text === '{' && depth++ === 0) inFunction = bodies.has(tokens[index]);
      else if (tokens[index].text === '}') depth--;
    }
    return !guess.changesMacros && (!guess.holdsCode || (depth > 0 && inFunction));
  });
}
