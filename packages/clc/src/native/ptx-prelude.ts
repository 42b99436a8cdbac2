/** The text that goes before a program on NVIDIA's driver to give it the sub-group and work-group functions. */
import { findGroupFunction, type GroupFunction } from '../groups/functions.js';
import { ptxExchange } from '../groups/ptx-exchange.js';
import { type GroupCall, groupSource, hasValueType } from '../groups/source.js';
import { elementOf, type NumericType, scalars, vectorLanes, vectorOf } from '../ir/index.js';

const SPECIFIERS = 'static inline __attribute__((overloadable, always_inline))';

export interface PreludeRequest {
  readonly names: readonly string[];
  readonly width: number;
  readonly maxItems: number;
  /** Those of `half` and its vectors that the program can have values of. */
  readonly halfTypes: ReadonlySet<string>;
}

/** The types of a call's arguments are not known, so there is an overload for each that it could have. */
function overloadsOf(name: string, halfTypes: ReadonlySet<string>): GroupCall[] {
  const called = findGroupFunction(name) as GroupFunction;
  if (!hasValueType(called)) return [{ name }];
  const widths = called.takesVectors ? [1, ...vectorLanes] : [1];
  return Object.values(scalars)
    .flatMap((element) => (element === scalars.bool ? [] : widths.map((lanes) => vectorOf(element, lanes))))
    .filter((type) => elementOf(type) !== scalars.half || halfTypes.has(type.name))
    .map((type) => ({ name, type }));
}

/** The forms with more arguments than the library's own. */
function longerForms({ name, type }: GroupCall): string[] {
  if (name === 'sub_group_barrier') {
    return [`${SPECIFIERS} void kp_${name}(uint flags, int scope) { mem_fence(flags); kp_${name}(flags); }`];
  }
  if (name !== 'work_group_broadcast') return [];
  const head = `${SPECIFIERS} ${(type as NumericType).name} kp_${name}(${(type as NumericType).name} value, uint x, uint y`;
  return [
    `${head}) { return kp_${name}(value, x + (uint)get_local_size(0) * y); }`,
    `${head}, uint z) { return kp_${name}(value, x, y + (uint)get_local_size(1) * z); }`,
  ];
}

export function ptxPrelude({ names, width, maxItems, halfTypes }: PreludeRequest): string {
  const calls = names.flatMap((name) => overloadsOf(name, halfTypes));
  return [
    ...(halfTypes.size > 0 ? ['#pragma OPENCL EXTENSION cl_khr_fp16 : enable'] : []),
    groupSource(calls, ptxExchange(width, maxItems), SPECIFIERS),
    ...calls.flatMap(longerForms),
    ...names.map((name) => `#define ${name} kp_${name}`),
    '#define memory_scope_sub_group 4',
    '#define intel_reqd_sub_group_size(size)',
    '',
  ].join('\n');
}
