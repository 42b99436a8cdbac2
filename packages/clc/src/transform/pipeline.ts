/**
 * The passes that every module goes through between the front end and the validator, whatever its target.
 * An optimisation that helps every target belongs in this list.
 */
import type { Module } from '../ir/index.js';
import { functionsOf } from './inventory.js';
import type { Rewriter } from './rewriter.js';
import { UnreachableRemover } from './unreachable.js';

const PASSES: readonly (new () => Rewriter)[] = [UnreachableRemover];

function runPass(module: Module, pass: Rewriter): Module {
  const kernels = module.kernels.map((kernel) => {
    // Callees go first, so that the pass is inside one function at a time: no limit on their total depth holds yet.
    for (const definition of functionsOf(kernel)) pass.definition(definition);
    return pass.definition(kernel);
  });
  return { ...module, kernels };
}

export function transform(module: Module): Module {
  return PASSES.reduce((current, Pass) => runPass(current, new Pass()), module);
}
