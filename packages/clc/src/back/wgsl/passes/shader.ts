/** What the passes hand to the WGSL writer: IR without pointers, unions or work-item queries. */
import type { Size3 } from '@kernelport/core/plugin';
import {
  arrayOf,
  type FunctionDefinition,
  type Location,
  type Resource,
  scalars,
  type Variable,
} from '../../../ir/index.js';
import { generated } from '../../../transform/nodes.js';
import { printfBytes } from '../abi.js';

/** The most that WGSL compilers allow in a constant, a private variable or a uniform block. */
export const maxVariableBytes = 65_536;

/** The hidden buffer of words that `printf` stores to. */
export const printfBuffer: Variable = {
  name: 'printf_buffer',
  type: arrayOf(scalars.uint, printfBytes / 4),
  space: 'constant',
  location: generated,
};

/** Whether WGSL can write the float as a literal, and be trusted to keep it. */
export function hasLiteral(value: number): boolean {
  return Object.is(value, 0) || (Number.isFinite(value) && Math.abs(value) >= 2 ** -126);
}

/**
 * What is known of the distance from the start of each binding to the start of its view: it is 0, a multiple of 16,
 * a multiple of the element's alignment, or anything.
 */
export type ViewAlignment = 'none' | 'wide' | 'element' | 'byte';

/** The facts of a launch that a shader has built in. Lists are by parameter position. */
export interface Specialization {
  readonly groupSize: Size3;
  /** Whether the last groups may hold items beyond the global size, which must do nothing. */
  readonly partialGroups: boolean;
  readonly globalOffset: boolean;
  readonly views: ViewAlignment;
  /** For a buffer, the first parameter with which it shares a binding; otherwise its own position, or `noLeader`. */
  readonly leaders: readonly number[];
  /** The leaders whose binding is a pack of separate buffers. */
  readonly packs: readonly number[];
  /** For a local pointer, the size of its memory. */
  readonly localBytes: readonly number[];
}

/** What a member of the uniform block holds. `index` is a dimension or a parameter position. */
export interface ArgumentSource {
  readonly kind:
    | 'value'
    | 'global_size'
    | 'global_offset'
    | 'work_dim'
    | 'view_offset'
    | 'address'
    | 'size'
    | 'table'
    | 'first_cell'
    | 'last_cell';
  readonly index: number;
  /** A `view_offset`, `first_cell` or `last_cell` counts in this many bytes. */
  readonly unit?: number;
  /** The bytes of a `table`. */
  readonly contents?: Uint8Array;
}

/** Where a variable outside all functions lives. */
export type Storage =
  | { readonly kind: 'buffer'; readonly parameter: number; readonly writable: boolean; readonly atomic: boolean }
  | { readonly kind: 'workgroup'; readonly atomic: boolean }
  | { readonly kind: 'argument'; readonly source: ArgumentSource }
  | { readonly kind: 'private' | 'table' };

/** One kernel for one kind of launch. A function whose role is `builtin` is WGSL's own, and has no body. */
export interface Shader {
  /** Its parameters are those of `global_id`, `local_id` and `group_id` that it uses. */
  readonly entry: FunctionDefinition;
  readonly groupSize: Size3;
  /** Bindings are numbered, and arguments laid out, in this order. */
  readonly globals: ReadonlyMap<Variable, Storage>;
  /** Their bindings follow the others, in this order. */
  readonly resources?: readonly Resource[];
  /** The lowest address that a buffer may be given. */
  readonly firstFreeAddress: number;
}

export interface Warning {
  readonly location: Location;
  readonly message: string;
}

/** A software adapter runs shaders on the CPU. A translation that is made with no device is for an unknown one. */
export type AdapterKind = 'gpu' | 'software' | 'unknown';

/** Whether items can see one another's writes to a texture. */
export function hasReadWriteTexture(resources: Iterable<Resource> = []): boolean {
  return [...resources].some(({ type }) => type.endsWith('read_write>'));
}
