/**
 * The passes that every module goes through between the front end and the validator, whatever its target.
 * An optimisation that helps every target belongs in this list.
 */
import type { Module } from '../ir/index.js';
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
