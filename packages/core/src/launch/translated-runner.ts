/** Runs a translated kernel: its translator names a variant for each launch, and the driver compiles that once. */
import type { Completion, DriverKernel, Launch } from '../contract/driver.js';
import type { Pack, TranslatedKernel, Variant } from '../contract/plugin.js';
import type { Stream } from '../runtime/stream.js';
import { launchOnPacks } from './driver-runner.js';
import { LaunchCopy, type Preparer, type Runner, runWhenReady, withPreparation } from './runner.js';
import type { VariantCache } from './variant-cache.js';

/** A variant that the driver has compiled. */
export interface CompiledVariant {
  readonly kernel: DriverKernel;
  readonly run: Runner;
  release(): void;
}

export function translatedRunner(kernel: TranslatedKernel, variants: VariantCache<Variant, CompiledVariant>): Runner {
  const run = (stream: Stream, launch: Launch, variant: Variant, packs: readonly Pack[] | undefined): Completion => {
    const compiled = variants.get(variant) as CompiledVariant;
    return packs === undefined ? compiled.run(stream, launch) : launchOnPacks(stream, compiled.kernel, launch, packs);
  };
  const runOnceCompiled =
    (variant: Variant, packs: readonly Pack[] | undefined): Runner =>
    (stream, launch) =>
      run(stream, launch, variant, packs);
  return withPreparation(kernel, (stream, given) => {
    const { variant, launch, packs } = kernel.lower(given);
    const ready = variants.prepare(variant);
    if (ready === undefined) return run(stream, launch, variant, packs);
    return runWhenReady(stream, ready, launch, runOnceCompiled(variant, packs));
  });
}

export function translatedPreparer(
  kernel: TranslatedKernel,
  variants: VariantCache<Variant, CompiledVariant>,
): Preparer {
  return async (given) => {
    await kernel.prepare?.(given);
    const { variant, launch } = kernel.lower(given);
    const lowered = new LaunchCopy(launch);
    await variants.prepare(variant);
    await variants.get(variant)?.kernel.prepare?.(lowered);
  };
}
