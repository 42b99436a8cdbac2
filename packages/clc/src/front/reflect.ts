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
import { isUnknownPacking } from './parser/packing.js';
import { Parser } from './parser/parser.js';
import type { ExternalNode } from './parser/syntax.js';
import { Guesses } from './preprocessor/guesses.js';
import { type Preprocessed, runPreprocessor } from './preprocessor/preprocessor.js';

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
  const guesses = new Guesses();
  const settings = { file: '', defines, keepStandardMacros, guesses };
  return diagnostics.run(() => ({ ...runPreprocessor(source.text, settings, diagnostics), guesses }));
}

/** Runs the preprocessor for a tool that prints the tokens again: `INT_MAX` and the like are left for the driver. */
export function preprocess(
  source: SourceText,
  device: DeviceTraits,
): {
  readonly result: (Preprocessed & { readonly guesses: Guesses }) | undefined;
  readonly messages: readonly CompilerMessage[];
} {
  const diagnostics = new Diagnostics();
  return { result: preprocessFor(source, device, diagnostics, true), messages: diagnostics.messages };
}

/** Finds every kernel, or gives nothing. */
export function outline(source: SourceText, device: DeviceTraits): Outline | undefined {
  const preprocessed = preprocessFor(source, device, new Diagnostics('ignore'), false);
  if (!preprocessed) return undefined;
  const { tokens, guesses } = preprocessed;
  if (tokens.some((token) => token.kind === 'pragma' && isUnknownPacking(token))) return undefined;

  const diagnostics = new TolerantDiagnostics();
  return diagnostics.run(() => {
    let skippedKernel = false;
    const nodes = new Parser(tokens, diagnostics, true).translationUnit((skipped) => {
      skippedKernel ||= skipped.some(({ text }) => kernelWords.has(text));
    });
    const definitions = nodes.filter((node) => node.kind === 'definition');
    if (skippedKernel || !areHarmless(guesses, tokens, nodes)) return undefined;
    const kernels = check(nodes, SETTINGS, diagnostics).filter(isKernel);
    const bodies = new Set(kernels.map((kernel) => kernel.bodyStart));
    const foundAll = definitions.every(({ specifiers, body }) => !specifiers.isKernel || bodies.has(body.token));
    return foundAll ? { signatures: kernels.map((kernel) => signatureOf(kernel, true)), tokens } : undefined;
  });
}

/** For the first token of each stretch of the program: whether signatures depend on that stretch. */
function stretchesOf(nodes: readonly ExternalNode[]): Map<Token, boolean> {
  const stretches = new Map<Token, boolean>();
  for (const node of nodes) {
    const isFunction = node.kind === 'definition';
    const declaresType = node.kind !== 'staticAssert' && (!isFunction || 'members' in node.specifiers.type);
    stretches.set(node.token, declaresType);
    if (!isFunction) continue;
    if (node.specifiers.isKernel) stretches.set(node.declarator.name, true);
    stretches.set(node.body.token, false);
  }
  return stretches;
}

/** Guesses cannot change a signature if they reach only helper functions, and the bodies and attributes of kernels. */
function areHarmless(
  { doubts, gaps, affectsAll }: Guesses,
  tokens: readonly Token[],
  nodes: readonly ExternalNode[],
): boolean {
  if (affectsAll || doubts.size + gaps.size === 0) return !affectsAll;
  const stretches = stretchesOf(nodes);
  const starts = new Set(nodes.map(({ token }) => token));
  let matters = false;
  /** The call of a macro, of whose expansion a part was in doubt. So is the rest. */
  let doubtedCall: Token | undefined;
  return tokens.every((token, position) => {
    matters = stretches.get(token) ?? matters;
    if (doubts.has(position)) doubtedCall = token.origin;
    // Whole declarations that were skipped can only add names, and a kernel that uses one of those is not found.
    const skipped = gaps.get(position);
    const skipsPart = skipped && !(/^[;}]$/.test(skipped.text) && (starts.has(token) || token.kind === 'end'));
    return !matters || !(skipsPart || doubts.has(position) || (doubtedCall && token.origin === doubtedCall));
  });
}
