/** From source to validated IR: the front end, the shared transforms and the validator. */
import type { CompilerMessage, KernelSignature } from '@kernelport/core/plugin';
import { Diagnostics } from './diagnostics.js';
import { check, isKernel } from './front/checker/checker.js';
import type { FunctionEntity } from './front/checker/context.js';
import { builtinFinder } from './front/checker/library.js';
import { signatureOf } from './front/checker/signature.js';
import type { Token } from './front/lexer/token.js';
import { readFlags, type SourceText } from './front/options.js';
import { Parser } from './front/parser/parser.js';
import { runPreprocessor } from './front/preprocessor/preprocessor.js';
import { extensionsOf, type TargetFeatures, targetDefines } from './front/target.js';
import type { MathOptions } from './ir/index.js';
import { type ValidModule, validate } from './ir/validate.js';
import { KernelFailures } from './kernel-failures.js';
import { parts } from './parts/all.js';
import { provideParts } from './parts/load.js';
import { transform } from './transform/pipeline.js';

provideParts(parts);

export interface Compiled {
  /** Absent if there was an error. */
  readonly module: ValidModule | undefined;
  /** One for each of the module's kernels, in the same order. */
  readonly signatures: readonly KernelSignature[];
  readonly messages: readonly CompilerMessage[];
  /** The kernels that the module leaves out. A back end adds its own. */
  readonly failures: KernelFailures;
}

/** Compiles OpenCL C. A mistake in the source is a result, not an exception. */
export function compile({ text, flags = [] }: SourceText, target: TargetFeatures = {}): Compiled {
  const { math, singlePrecisionConstants, onWarning, defines, unknownFlags } = readFlags(flags);
  const { fp64 = 'none', int64Atomics = false } = target;
  const diagnostics = new Diagnostics(onWarning);

  const kernels = diagnostics.run(() => {
    for (const flag of unknownFlags) {
      diagnostics.error({ file: '', line: 0, column: 0 }, `the build option '${flag}' is not supported on this device`);
    }
    const { tokens } = runPreprocessor(
      text,
      { file: '', defines: [...defines, ...targetDefines(target)] },
      diagnostics,
    );
    checkPragmas(tokens, extensionsOf(target), diagnostics);
    // After an error, the next stage would mostly report its consequences.
    if (diagnostics.failed) return undefined;
    const nodes = new Parser(tokens, diagnostics).translationUnit();
    if (diagnostics.failed) return undefined;
    const findBuiltins = builtinFinder(fp64 === 'native');
    const isolatesUnsupported = nodes.some((node) => node.kind === 'definition' && node.specifiers.isKernel);
    const settings = { fp64, int64Atomics, singlePrecisionConstants, findBuiltins, isolatesUnsupported };
    return check(nodes, settings, diagnostics).filter(isKernel);
  });

  const failures = new KernelFailures(kernels?.map(nameOf) ?? []);
  const compiled = kernels && diagnostics.run(() => finish(kernels, math, failures, diagnostics));
  return { module: undefined, signatures: [], ...compiled, messages: diagnostics.messages, failures };
}

function nameOf({ definition }: FunctionEntity): string {
  return definition.name;
}

/** Transforms and validates the kernels, and leaves out those that fail. */
function finish(
  kernels: readonly FunctionEntity[],
  math: MathOptions,
  failures: KernelFailures,
  diagnostics: Diagnostics,
): Pick<Compiled, 'module' | 'signatures'> {
  for (const kernel of kernels) if (kernel.unsupported) failures.add(nameOf(kernel), kernel.unsupported);
  const supported = kernels.filter(({ unsupported }) => !unsupported);
  const compiled = failures.together(supported, nameOf, (some) => ({
    module: validate(transform({ kernels: some.map(({ definition }) => definition), math })),
    signatures: some.map((kernel) => signatureOf(kernel, false)),
  }));
  failures.reportIfNoneIsLeft(diagnostics);
  return compiled;
}

function checkPragmas(tokens: readonly Token[], extensions: readonly string[], diagnostics: Diagnostics): void {
  for (const token of tokens.filter(({ kind }) => kind === 'pragma')) {
    const enabled = /^OPENCL EXTENSION (\w+) ?: ?enable/.exec(token.text)?.[1];
    if (enabled && !extensions.includes(enabled))
      diagnostics.warning(token, `this device has no extension '${enabled}'`);
    if (/^pack\b/.test(token.text))
      diagnostics.error(token, "'#pragma pack' is not supported: use __attribute__((packed))");
  }
}
