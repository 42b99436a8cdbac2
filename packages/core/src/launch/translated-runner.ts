/** Runs a translated kernel: its translator names a variant for each launch, and the driver compiles that once. */
import type { TranslatedKernel, Variant } from '../contract/plugin.js';
import { type Runner, runWhenReady, withPreparation } from './runner.js';
import type { VariantCache } from './variant-cache.js';

/** A variant that the driver has compiled. */
export interface CompiledVariant {
  readonly run: Runner;
  release(): void;
}

export function translatedRunner(kernel: TranslatedKernel, variants: VariantCache<Variant, CompiledVariant>): Runner {
  const runnerOf = (variant: Variant): Runner => (variants.get(variant) as CompiledVariant).run;
  const runOnceCompiled =
    (variant: Variant): Runner =>
    (stream, launch) =>
      runnerOf(variant)(stream, launch);
  return withPreparation(kernel, (stream, given) => {
    const { variant, launch } = kernel.lower(given);
    const ready = variants.prepare(variant);
    if (ready === undefined) return runnerOf(variant)(stream, launch);
    return runWhenReady(stream, ready, launch, runOnceCompiled(variant));
  });
}
