/**
 * Gives a program the sub-group and work-group functions that its native driver lacks, for the OpenCL backend. It may run
 * in a worker. NVIDIA's driver gets them in front of the program. For any other, and for sizes that NVIDIA's GPUs lack,
 * the program is compiled here, with sub-groups made of barriers, and written out again as plain OpenCL C.
 */
import type { CompilerMessage } from '@kernelport/core/plugin';
import { writeProgram } from '../back/opencl/program.js';
import { compile } from '../compile.js';
import { Diagnostics } from '../diagnostics.js';
import type { Token } from '../front/lexer/index.js';
import { enablesSubGroups, subGroupExtensions } from '../front/optional-sub-groups.js';
import { readFlags, type SourceText } from '../front/options.js';
import { type DeviceTraits, preprocess } from '../front/reflect.js';
import { findGroupFunction } from '../groups/functions.js';
import { WARP } from '../groups/ptx-exchange.js';
import type { FunctionDefinition } from '../ir/index.js';
import { ptxPrelude } from '../native/ptx-prelude.js';
import { loadPart } from '../parts/load.js';
import { groupVote } from '../transform/barriers/vote.js';
import { functionsOf } from '../transform/inventory.js';
import type { ReflectInput } from './reflect.js';

export interface GroupsInput extends ReflectInput {
  readonly maxItems: number;
  readonly takesPtx: boolean;
  /** PoCL's own sub-groups are wrong where they take different branches, and its optimizer can crash on those made here. */
  readonly isPocl: boolean;
}

/** What to build instead of the source. */
export interface Supplied {
  /** Absent if the source could not be compiled here. */
  readonly text: string | undefined;
  /** Whether the text is the compiler's output, of which a driver's messages say nothing to the user. */
  readonly isCompiled: boolean;
  /** Whether, in such a text, a group's items may reach a sub-group function by different branches. */
  readonly branches?: boolean;
  readonly messages: readonly CompilerMessage[];
}

const SIZE_ATTRIBUTE = /^(?:__)?(intel|qcom)_reqd_sub_group_size(?:__)?$/;
const SIZE_EXTENSIONS: Readonly<Record<string, string>> = {
  intel: 'cl_intel_required_subgroup_size',
  qcom: 'cl_qcom_reqd_sub_group_size',
};
const SUB_GROUP_PRAGMA = new RegExp(
  `^[ \\t]*#[ \\t]*pragma[ \\t]+OPENCL[ \\t]+EXTENSION[ \\t]+(?:${subGroupExtensions.join('|')})[ \\t]*:[ \\t]*\\w+`,
  'gm',
);

/** The group functions that are called inside a function, and not declared outside one by the program itself. */
function groupCalls(tokens: readonly Token[]): string[] {
  const called = new Set<string>();
  const declared = new Set<string>();
  let depth = 0;
  for (const [index, { text }] of tokens.entries()) {
    if (text === '{') depth++;
    if (text === '}') depth--;
    if (findGroupFunction(text) && tokens[index + 1].text === '(') (depth > 0 ? called : declared).add(text);
  }
  return [...called].filter((name) => !declared.has(name));
}

/** The one size that the kernels ask for, if a warp can be cut into such sub-groups. */
function sizeWithinWarp(tokens: readonly Token[]): number | undefined {
  const asked = tokens.flatMap(({ text }, index) => {
    if (!SIZE_ATTRIBUTE.test(text)) return [];
    return tokens[index + 3]?.text === ')' ? Number(tokens[index + 2].text) : Number.NaN;
  });
  const [size = WARP, other] = new Set(asked);
  return other === undefined && size >= 1 && Number.isInteger(size) && WARP % size === 0 ? size : undefined;
}

/** A group votes wherever some of its items may skip a barrier. */
function takesVotes(kernel: FunctionDefinition): boolean {
  return functionsOf(kernel).some(({ name }) => name.endsWith(groupVote.name));
}

export class GroupsProgram {
  readonly #input: GroupsInput;

  constructor(input: GroupsInput) {
    this.#input = input;
  }

  /** `maybe` where the program calls work-group functions that the device may have, since no extension tells. */
  lacksFunctions(): 'yes' | 'no' | 'maybe' {
    const { device, isPocl } = this.#input;
    const has = (extension: string) =>
      device.extensions.includes(extension) ||
      (extension === 'cl_khr_subgroups' && device.extensions.includes('cl_intel_subgroups'));
    const tokens = this.#tokens();
    const needed = groupCalls(tokens).map((name) => findGroupFunction(name)?.extension);
    if (needed.length === 0) return 'no';
    if (!has('cl_khr_subgroups')) return 'yes';
    const sizes = tokens.map(({ text }) => SIZE_EXTENSIONS[SIZE_ATTRIBUTE.exec(text)?.[1] ?? '']);
    if ([...needed, ...sizes].some((extension) => extension && !has(extension))) return 'yes';
    if (isPocl && this.#compile().branches) return 'yes';
    return needed.includes(undefined) ? 'maybe' : 'no';
  }

  supply(): Supplied {
    const { source, maxItems, takesPtx } = this.#input;
    const tokens = this.#preprocess(true) ?? [];
    const width = takesPtx ? sizeWithinWarp(tokens) : undefined;
    if (!width) return this.#compile();
    const hasHalf = tokens.some(({ kind, text }) => kind === 'pragma' && /cl_khr_fp16 ?: ?enable/.test(text));
    const halfTypes = new Set(
      hasHalf ? ['half', ...tokens.map(({ text }) => text).filter((text) => /^half\d/.test(text))] : [],
    );
    const macros = subGroupExtensions.map((name) => `#define ${name} 1\n`).join('');
    const prelude = ptxPrelude({ names: groupCalls(tokens), width, maxItems, halfTypes });
    // The driver would warn of each extension that it does not know.
    return { text: prelude + macros + source.text.replace(SUB_GROUP_PRAGMA, ''), isCompiled: false, messages: [] };
  }

  /** As on the other devices, a program that has its own way of doing without sub-groups keeps it, unless it asks. */
  #tokens(): readonly Token[] {
    const plain = this.#preprocess(false);
    return plain && !plain.some(enablesSubGroups) ? plain : (this.#preprocess(true) ?? []);
  }

  #preprocess(told: boolean): readonly Token[] | undefined {
    const { source, device } = this.#input;
    const traits: DeviceTraits = told
      ? { ...device, extensions: [...device.extensions, ...subGroupExtensions] }
      : device;
    return preprocess(source, traits).result?.tokens;
  }

  #compile(): Supplied {
    const { source, device, maxItems, isPocl } = this.#input;
    const { unknownFlags } = readFlags(source.flags ?? []);
    const known: SourceText = {
      text: source.text,
      flags: source.flags?.filter((flag) => !unknownFlags.includes(flag)),
    };
    const { module, signatures, messages, failures } = compile(known, {
      fp64: device.extensions.includes('cl_khr_fp64') ? 'native' : 'where-named',
      extensions: subGroupExtensions,
      int64Atomics: device.extensions.includes('cl_khr_int64_base_atomics'),
      byteOrder: device.byteOrder,
      images: 'driver',
      groups: { maxItems, converge: loadPart('converge').convergeKernel },
    });
    const errors = failures.list().map(({ error }) => error);
    if (!module || errors.length > 0)
      return { text: undefined, isCompiled: true, messages: module ? errors : messages };
    const diagnostics = new Diagnostics();
    const text = diagnostics.run(() => writeProgram(module.kernels, signatures, isPocl));
    const branches = text !== undefined && module.kernels.some(takesVotes);
    return { text, isCompiled: true, branches, messages: [...messages, ...diagnostics.messages] };
  }
}

export function createProgram(input: GroupsInput): GroupsProgram {
  return new GroupsProgram(input);
}
