import { type AddressSpace, scalars, vectorLanes } from '../../ir/index.js';

/** Most of OpenCL's own keywords may be written with two underscores in front. */
function withUnderscores(words: readonly string[]): string[] {
  return words.flatMap((word) => [word, `__${word}`]);
}

export const addressSpaces: ReadonlyMap<string, AddressSpace> = new Map([
  ...(['private', 'local', 'global', 'constant'] as const).flatMap((space) =>
    withUnderscores([space]).map((word) => [word, space] as const),
  ),
  // Before OpenCL C 2.0 `generic` is an ordinary name, so it is a macro for this.
  ['__generic', 'generic'],
]);

export const kernelWords: ReadonlySet<string> = new Set(withUnderscores(['kernel']));

export const accessWords: ReadonlySet<string> = new Set(withUnderscores(['read_only', 'write_only', 'read_write']));

/** Words that change nothing in the compiled program. */
export const hintWords: ReadonlySet<string> = new Set([
  ...withUnderscores(['restrict', 'inline']),
  '__restrict__',
  '__inline__',
  '__extension__',
  'register',
  '_Noreturn',
]);

/** Words of types that Clang has, and no device here. */
export const foreignTypeWords: readonly string[] = ['__int128', '_Complex', '_Float16', '__fp16'];

/** The words that combine into a name such as `unsigned short int`. */
export const basicTypeWords: ReadonlySet<string> = new Set([
  ...'void bool _Bool char short int long half float double signed __signed __signed__ unsigned'.split(' '),
  ...foreignTypeWords,
]);

export const imageTypeNames: readonly string[] = [
  ...['1d', '1d_array', '1d_buffer', '3d'].map((shape) => `image${shape}_t`),
  ...['', '_depth', '_msaa', '_msaa_depth'].flatMap((kind) => [`image2d${kind}_t`, `image2d_array${kind}_t`]),
  'sampler_t',
];

export const vectorTypeNames: ReadonlySet<string> = new Set(
  Object.keys(scalars).flatMap((name) => (name === 'bool' ? [] : vectorLanes.map((lanes) => name + lanes))),
);

/** The types of OpenCL C 2.0 that are numbers here, each with the number's type. */
export const version2Types: ReadonlyMap<string, string> = new Map([
  ...'int uint long ulong float double size_t ptrdiff_t intptr_t uintptr_t'
    .split(' ')
    .map((name) => [`atomic_${name}`, name] as const),
  ...['atomic_flag', 'memory_order', 'memory_scope'].map((name) => [name, 'int'] as const),
]);

/** The types with which a kernel would launch others, or use a pipe. */
export const unsupportedTypeNames: readonly string[] = ['queue_t', 'ndrange_t', 'clk_event_t', 'reserve_id_t'];

/** Types that a native compiler declares by `typedef`, so that a program may declare the names again. */
export const predeclaredTypeNames: ReadonlySet<string> = new Set([
  ...'uchar ushort uint ulong size_t ptrdiff_t intptr_t uintptr_t event_t cl_mem_fence_flags'.split(' '),
  ...version2Types.keys(),
  ...unsupportedTypeNames,
  ...vectorTypeNames,
  ...imageTypeNames,
]);

export const constWords: ReadonlySet<string> = new Set(['const', '__const', '__const__']);
export const volatileWords: ReadonlySet<string> = new Set(['volatile', '__volatile', '__volatile__']);
export const typeofWords: ReadonlySet<string> = new Set(['typeof', '__typeof', '__typeof__']);
export const attributeWords: ReadonlySet<string> = new Set(['__attribute__', '__attribute']);
export const measureWords: ReadonlySet<string> = new Set([
  'sizeof',
  'vec_step',
  '__alignof',
  '__alignof__',
  '_Alignof',
]);
export const assemblyWords: ReadonlySet<string> = new Set(['asm', '__asm', '__asm__']);

/** Whether an attribute turns a scalar type into a vector. */
export function makesVector({ name }: { readonly name: string }): boolean {
  return name === 'ext_vector_type' || name === 'vector_size';
}

/** Words that can only start a declaration. */
export const specifierWords: ReadonlySet<string> = new Set([
  ...'typedef static extern struct union enum __auto_type _Alignas'.split(' '),
  ...constWords,
  ...volatileWords,
  ...addressSpaces.keys(),
  ...kernelWords,
  ...accessWords,
  ...hintWords,
  ...basicTypeWords,
  ...typeofWords,
  ...attributeWords,
]);

export const reservedWords: ReadonlySet<string> = new Set([
  ...'if else for while do switch case default break continue return goto'.split(' '),
  ...specifierWords,
  ...measureWords,
]);
