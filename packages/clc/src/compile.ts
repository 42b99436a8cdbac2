/** From source to validated IR: the front end, the shared transforms and the validator. */
import type { CompilerMessage, KernelSignature } from '@kernelport/core/plugin';
import { Diagnostics } from './diagnostics.js';
import { check, isKernel } from './front/checker/checker.js';
import type { FunctionEntity } from './front/checker/context.js';
import { builtinsFor } from './front/checker/library.js';
import { signatureOf } from './front/checker/signature.js';
import type { Token } from './front/lexer/token.js';
import { readWithSubGroups } from './front/optional-sub-groups.js';
import { type Reading, readWithOptionalTypes } from './front/optional-types.js';
import { type Options, readFlags, type SourceText } from './front/options.js';
import { Parser } from './front/parser/parser.js';
import { runPreprocessor } from './front/preprocessor/preprocessor.js';
import { extensionsOf, type TargetFeatures, targetDefines, version2Defines } from './front/target.js';
import type { ImageKernel } from './images/kernel.js';
import type { FunctionDefinition, Module } from './ir/index.js';
import { type ValidModule, validate } from './ir/validate.js';
import { KernelFailures } from './kernel-failures.js';
import { parts } from './parts/all.js';
import { loadPart, provideParts } from './parts/load.js';
import { emulateFloats, routinesFor } from './transform/floats/index.js';
import { transform } from './transform/pipeline.js';
import { summarize } from './transform/summary.js';

provideParts(parts);

export interface Compiled {
  /** Absent if there was an error. */
  readonly module: ValidModule | undefined;
  /** One for each of the module's kernels, in the same order. */
  readonly signatures: readonly KernelSignature[];
  /** In the same order, for the kernels that use images or samplers. The module has their typical forms. */
  readonly imageKernels: readonly (ImageKernel | undefined)[];
  readonly messages: readonly CompilerMessage[];
  /** The kernels that the module leaves out. A back end adds its own. */
  readonly failures: KernelFailures;
}

/** What each kind of `double` is to the checker. */
const CHECKED_AS = { native: 'native', software: 'native', narrow: 'narrow', 'where-named': 'none' } as const;

/** Compiles OpenCL C. A mistake in the source is a result, not an exception. */
export function compile({ text, flags = [] }: SourceText, target: TargetFeatures = {}): Compiled {
  const options = readFlags(flags);
  const reading = readWithSubGroups(text, options.version, target, (told) =>
    readWithOptionalTypes(text, told, (features) => read(text, options, features)),
  );
  const { kernels, diagnostics } = reading;
  const failures = new KernelFailures(kernels?.map(nameOf) ?? []);
  const compiled = kernels && diagnostics.run(() => finish(kernels, options, reading.target, failures, diagnostics));
  return { module: undefined, signatures: [], imageKernels: [], ...compiled, messages: diagnostics.messages, failures };
}

/** Runs the front end. */
function read(text: string, options: Options, target: TargetFeatures): Reading {
  const { singlePrecisionConstants, onWarning, defines, unknownFlags, version } = options;
  const { int64Atomics = false, programVariables } = target;
  const diagnostics = new Diagnostics(onWarning);
  let preprocessed: readonly Token[] | undefined;

  const kernels = diagnostics.run(() => {
    for (const flag of unknownFlags) {
      diagnostics.error({ file: '', line: 0, column: 0 }, `the build option '${flag}' is not supported on this device`);
    }
    const { tokens } = runPreprocessor(
      text,
      { file: '', defines: [...defines, ...targetDefines(target), ...(version >= 200 ? version2Defines(target) : [])] },
      diagnostics,
    );
    checkPragmas(tokens, extensionsOf(target), diagnostics);
    // After an error, the next stage would mostly report its consequences.
    if (diagnostics.failed) return undefined;
    preprocessed = tokens;
    const nodes = new Parser(tokens, diagnostics).translationUnit();
    if (diagnostics.failed) return undefined;
    const fp64 = CHECKED_AS[target.fp64 ?? 'where-named'];
    const findBuiltins = builtinsFor(target);
    const isolatesUnsupported = nodes.some((node) => node.kind === 'definition' && node.specifiers.isKernel);
    const language = { version, programVariables, subGroups: target.extensions?.includes('cl_khr_subgroups') };
    const settings = { ...language, fp64, int64Atomics, singlePrecisionConstants, findBuiltins, isolatesUnsupported };
    return check(nodes, settings, diagnostics).filter(isKernel);
  });
  return { target, diagnostics, tokens: preprocessed, kernels };
}

function nameOf({ definition }: FunctionEntity): string {
  return definition.name;
}

function usesImages(kernel: FunctionDefinition): boolean {
  return kernel.parameters.some(({ type }) => 'opaque' in type) || summarize(kernel).usesImages;
}

/** Transforms and validates the kernels, and leaves out those that fail. */
function finish(
  kernels: readonly FunctionEntity[],
  { math, correctlyRounded }: Options,
  target: TargetFeatures,
  failures: KernelFailures,
  diagnostics: Diagnostics,
): Pick<Compiled, 'module' | 'signatures' | 'imageKernels'> {
  for (const kernel of kernels) if (kernel.unsupported) failures.add(nameOf(kernel), kernel.unsupported);
  const supported = kernels.filter(({ unsupported }) => !unsupported);
  const lower = (some: readonly FunctionDefinition[]) => {
    const needsLinking = some.some((kernel) => summarize(kernel).callsGroupNative);
    let module: Module = { kernels: needsLinking ? loadPart('groups').linkGroupFunctions(some, target) : some, math };
    if (correctlyRounded && !target.roundsCorrectly) {
      module = loadPart('correct-rounding').roundCorrectly(module, routinesFor(target));
    }
    return validate(transform(emulateFloats(module, target)));
  };
  const compiled = failures.together(supported, nameOf, (some) => {
    const imageKernels = some.map((kernel) =>
      target.images !== 'driver' && usesImages(kernel.definition)
        ? new (loadPart('images').ImageKernel)(
            kernel.definition,
            signatureOf(kernel, false),
            target.images ?? {},
            lower,
          )
        : undefined,
    );
    return {
      module: lower(some.map(({ definition }, i) => imageKernels[i]?.typical.definition ?? definition)),
      signatures: some.map((kernel, i) => imageKernels[i]?.signature ?? signatureOf(kernel, false)),
      imageKernels,
    };
  });
  failures.reportIfNoneIsLeft(diagnostics);
  return compiled;
}

function checkPragmas(tokens: readonly Token[], extensions: readonly string[], diagnostics: Diagnostics): void {
  for (let i = 0; i < tokens.length; i++) {
    const token = tokens[i];
    if (token.kind !== 'pragma') continue;
    const enabled = /^OPENCL EXTENSION (\w+) ?: ?enable/.exec(token.text)?.[1];
    if (enabled && !extensions.includes(enabled) && !/^cl_khr_fp(?:16|64)$/.test(enabled))
      diagnostics.warning(token, `this device has no extension '${enabled}'`);
  }
}
