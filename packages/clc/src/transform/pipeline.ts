/** The passes that serve every target: those that a module needs to be valid, and the optimiser. */
import type { Module, ValidKernel } from '../ir/index.js';
import { validateKernel } from '../ir/validate.js';
import { type Budget, Sizes } from './optimise/budget.js';
import { Simplifier } from './optimise/simplify.js';
import type { Rewriter } from './rewriter.js';
import { UnreachableRemover } from './unreachable.js';

const PASSES: readonly (new () => Rewriter)[] = [UnreachableRemover];

export function transform(module: Module): Module {
  let { kernels } = module;
  for (const Pass of PASSES) {
    const pass = new Pass();
    kernels = kernels.map((kernel) => pass.definition(kernel));
  }
  return { ...module, kernels };
}

export type Optimiser = (kernel: ValidKernel) => ValidKernel;

/** An optimiser for the kernels of one module, which share their helpers. Without a budget it changes nothing. */
export function createOptimiser(budget: Budget | undefined): Optimiser {
  if (!budget) return (kernel) => kernel;
  const sizes = new Sizes(budget);
  const growing = new Simplifier(sizes);
  const frugal = new Simplifier(new Sizes({ ...budget, kernel: 0 }));
  return (kernel) => {
    const optimised = growing.definition(kernel);
    if (optimised === kernel) return kernel;
    // Each function keeps to the budget by itself, but a tree of calls multiplies what its leaves gain.
    const fits = sizes.of(optimised) <= Math.max(budget.kernel, sizes.of(kernel));
    return validateKernel(fits ? optimised : frugal.definition(kernel));
  };
}
