/**
 * Decides whether a program is told of the sub-group extensions. One that builds without them has its own way of doing
 * without, which may assume less and run faster than sub-groups made of barriers. It keeps that unless it asks.
 */
import type { Token } from './lexer/token.js';
import type { Reading } from './optional-types.js';
import type { TargetFeatures } from './target.js';

export const subGroupExtensions: readonly string[] = [
  'cl_khr_subgroups',
  'cl_khr_subgroup_extended_types',
  'cl_khr_subgroup_shuffle',
  'cl_khr_subgroup_shuffle_relative',
  'cl_khr_subgroup_ballot',
  'cl_khr_subgroup_non_uniform_vote',
  'cl_intel_required_subgroup_size',
  'cl_qcom_reqd_sub_group_size',
];

export function enablesSubGroups({ kind, text }: Token): boolean {
  return kind === 'pragma' && /^OPENCL EXTENSION cl_khr_subgroup\w+ ?: ?enable/.test(text);
}

function isWhole({ kernels = [] }: Reading): boolean {
  return kernels.length > 0 && kernels.every(({ unsupported }) => !unsupported);
}

export function readWithSubGroups(
  text: string,
  version: number,
  target: TargetFeatures,
  read: (target: TargetFeatures) => Reading,
): Reading {
  const readTold = () => read({ ...target, extensions: [...(target.extensions ?? []), ...subGroupExtensions] });
  if (!/sub_?group/.test(text)) return version >= 200 ? readTold() : read(target);
  const plain = version >= 200 ? undefined : read(target);
  if (plain?.kernels?.length && !plain.tokens?.some(enablesSubGroups)) return plain;
  const told = readTold();
  if (isWhole(told)) return told;
  // The macros may have led it to a vendor's functions.
  const untold = plain ?? read(target);
  return isWhole(untold) ? untold : told;
}
