/** Replaces the floating types that a target lacks by integers and routines. The passes load only when they are needed. */
import type { Builtin } from '../../front/checker/context.js';
import { builtinsFor } from '../../front/checker/library.js';
import type { TargetFeatures } from '../../front/target.js';
import type { Module } from '../../ir/index.js';
import { loadPart } from '../../parts/load.js';
import { generated } from '../nodes.js';
import type { RoutineFinder } from './emulator.js';
import { usesHalf } from './half-use.js';

export function routinesFor(target: TargetFeatures): RoutineFinder {
  const find = builtinsFor(target);
  return (name, types) => {
    const routine = find(name).find(({ parameters }) => parameters.every((type, i) => type === types[i]));
    return (routine as Builtin).define(generated);
  };
}

/** `half` goes first, since it may leave conversions to and from `double`. */
export function emulateFloats(module: Module, target: TargetFeatures): Module {
  let result = module;
  if (module.kernels.some(usesHalf)) {
    const isNative = target.nativeHalves?.()?.arithmetic ?? false;
    result = loadPart('half').emulateHalves(result, routinesFor(target), isNative);
  }
  return target.fp64 === 'software' ? loadPart('software-double').emulateDoubles(result, routinesFor(target)) : result;
}
