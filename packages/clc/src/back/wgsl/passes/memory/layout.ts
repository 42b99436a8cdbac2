/** Gives each root its WGSL variable and its range of addresses, for one kind of launch. */

import { alignUp } from '@kernelport/core/plugin';
import { SourceError } from '../../../../diagnostics.js';
import { read } from '../../../../ir/build.js';
import {
  arrayOf,
  type Expression,
  elementOf,
  isNumeric,
  type NumericType,
  type Place,
  type Resource,
  scalars,
  type Variable,
  vectorOf,
} from '../../../../ir/index.js';
import { loadPart } from '../../../../parts/load.js';
import { cached, generated, retyped, uint } from '../../../../transform/nodes.js';
import { rangeAlignment, widestAccess } from '../../abi.js';
import type { PointerAnalysis } from '../pointers/analysis.js';
import { declaredAlignment, type Pointer } from '../pointers/pointer.js';
import type { KernelInput } from '../prepare.js';
import { type ArgumentSource, maxVariableBytes, type Specialization, type Storage } from '../shader.js';
import { type Address, plus } from './address.js';
import { type AlignedAccess, type Cells, chooseCells, isVolatile } from './cells.js';
import { valueType } from './value-types.js';

/**
 * A larger table goes in the uniform block while there is room. That is where native drivers keep it, whereas a WGSL
 * compiler may copy a literal for each item, and takes long over it.
 */
const MAX_LITERAL_TABLE_BYTES = 1024;
const ROOM_FOR_TABLES = 48 * 1024;

/** An array of cells, or a single one, that holds one root or several buffers that share an allocation. */
export interface Memory {
  readonly variable: Variable;
  readonly cell: NumericType;
  readonly atomic: boolean;
  /** In a pack: the cells that belong to one buffer, to which its accesses are kept. */
  readonly window?: { readonly root: Variable; readonly first: Expression; readonly last: Expression };
}

/** What layout needs to know of a kernel. */
export interface AnalysedKernel {
  readonly inputs: readonly KernelInput[];
  readonly pointers: PointerAnalysis;
  /** Whether it has a barrier, a fence or an atomic. */
  readonly synchronizes: boolean;
  /** The kinds of memory that a `mem_fence` names. */
  readonly fenced: { readonly local: boolean; readonly global: boolean };
  /** Its textures and samplers. */
  readonly resources: readonly Resource[] | undefined;
  /** Whether cells may be `f16`. Asked only where they would spare atomics. */
  hasHalfCells?(): boolean;
}

export class Layout {
  readonly globals = new Map<Variable, Storage>();
  firstFreeAddress = rangeAlignment;
  readonly #positions = new Map<Variable, number>();
  readonly #memories = new Map<Variable, Memory>();
  readonly #plain = new Map<Variable, Variable | null>();
  readonly #starts = new Map<Variable, number>();
  readonly #arguments = new Map<string, Variable>();
  #roomForTables = ROOM_FOR_TABLES;

  constructor(
    private readonly kernel: AnalysedKernel,
    private readonly launch: Specialization,
  ) {
    kernel.inputs.forEach(({ variable }, position) => {
      this.#positions.set(variable, position);
    });
    for (const { variable } of kernel.inputs) {
      if (kernel.pointers.accesses.has(variable)) this.memoryOf(variable);
    }
  }

  /** A number that each launch supplies. */
  argument(name: string, source: ArgumentSource): Expression {
    const variable = cached(this.#arguments, `${source.kind} ${source.index}`, () =>
      this.declare({ name, type: scalars.uint, space: 'constant', location: generated }, { kind: 'argument', source }),
    );
    return read(variable);
  }

  declare(variable: Variable, storage: Storage): Variable {
    this.globals.set(variable, storage);
    return variable;
  }

  /** A private root that is only accessed by its own type keeps that type, and needs no cells. */
  plainVariable(root: Variable): Variable | null {
    return cached(this.#plain, root, () => {
      const regular = root.space === 'private' && this.kernel.pointers.accesses.get(root)?.every((use) => use.regular);
      return regular ? this.declare(retyped(root, valueType(root.type)), { kind: 'private' }) : null;
    });
  }

  memoryOf(root: Variable): Memory {
    const position = this.#bufferPosition(root);
    const leader = position === undefined ? root : this.kernel.inputs[this.launch.leaders[position]].variable;
    const memory = cached(this.#memories, leader, () => this.#createMemory(leader));
    if (position === undefined || !this.launch.packs.includes(this.launch.leaders[position])) return memory;
    const [first, last] = (['first_cell', 'last_cell'] as const).map((kind) =>
      this.argument(`${root.name}_${kind}`, { kind, index: position, unit: memory.cell.size }),
    );
    return { ...memory, window: { root, first, last } };
  }

  /** Turns an address within a root into one within its memory. */
  inMemory(root: Variable, address: Address): Address {
    const index = this.launch.views === 'none' ? undefined : this.#bufferPosition(root);
    if (index === undefined) return address;
    const unit = this.viewAlignment(root);
    return plus(address, this.argument(`${root.name}_offset`, { kind: 'view_offset', index, unit }), unit);
  }

  /** The address of a root's first byte. */
  startOf(root: Variable): Expression {
    const index = this.#bufferPosition(root);
    if (index !== undefined) return this.argument(`${root.name}_address`, { kind: 'address', index });
    return uint(this.#fixedStart(root));
  }

  sizeOf(root: Variable): Expression {
    const index = this.#bufferPosition(root);
    return index === undefined
      ? uint(this.#bytesOf(root))
      : this.argument(`${root.name}_size`, { kind: 'size', index });
  }

  /** What can be relied on of a place's alignment: what is proven, or else what its type promises. */
  alignmentOf(place: Place, pointer: Pointer): number {
    const { views } = this.launch;
    const proven =
      views === 'none'
        ? pointer.align
        : Math.min(pointer.align, ...pointer.roots.map((root) => this.viewAlignment(root)));
    const misaligned = views === 'byte' && pointer.roots.some((root) => this.viewAlignment(root) === 1);
    return pointer.packed || misaligned ? proven : Math.max(proven, declaredAlignment(place));
  }

  #bufferPosition(root: Variable): number | undefined {
    const position = this.#positions.get(root);
    return position !== undefined && this.kernel.inputs[position].kind === 'buffer' ? position : undefined;
  }

  /** What divides the distance of a root from the start of its memory. */
  viewAlignment(root: Variable): number {
    const { views } = this.launch;
    if (this.#bufferPosition(root) === undefined || views === 'none' || views === 'wide') return widestAccess;
    return views === 'element' ? Math.min(root.type.align, widestAccess) : 1;
  }

  #bytesOf(root: Variable): number {
    const position = this.#positions.get(root) ?? -1;
    return this.kernel.inputs[position]?.kind === 'local' ? this.launch.localBytes[position] : root.type.size;
  }

  #fixedStart(root: Variable): number {
    return cached(this.#starts, root, () => {
      const start = alignUp(this.firstFreeAddress, root.align ?? 1);
      // The gap keeps a pointer just past the end apart from the next root.
      this.firstFreeAddress = alignUp(start + this.#bytesOf(root) + 1, rangeAlignment);
      return start;
    });
  }

  #createMemory(root: Variable): Memory {
    const { inputs, fenced, synchronizes } = this.kernel;
    const position = this.#positions.get(root);
    const isBuffer = this.#bufferPosition(root) !== undefined;
    const members = isBuffer
      ? inputs.filter((_, i) => this.launch.leaders[i] === position).map(({ variable }) => variable)
      : [root];
    const accesses: AlignedAccess[] = [];
    for (const member of members) this.#collectAccesses(member, accesses);
    // Items that never synchronize can only race on a local scalar, so each gets its own, as on OpenCL drivers.
    const unshared = root.space === 'local' && position === undefined && isNumeric(root.type) && !synchronizes;
    const isPrivate = root.space === 'private' || (unshared && !accesses.some(isVolatile));
    const cells = chooseCells(accesses, !isPrivate, isBuffer ? fenced.global : fenced.local, this.kernel.hasHalfCells);
    const { atomic } = cells;

    if (position !== undefined && isBuffer) {
      const writable = accesses.some(({ kind }) => kind !== 'load');
      const variable = retyped(root, arrayOf(cells.type, 0));
      this.declare(variable, { kind: 'buffer', parameter: position, writable, atomic });
      return { variable, cell: cells.type, atomic };
    }
    if (root.initializer) return this.#table(root, root.initializer, cells.type);
    if (isPrivate) return this.#sized(root, cells, { kind: 'private' });
    if (position === undefined || root.space === 'local')
      return this.#sized(root, cells, { kind: 'workgroup', atomic });
    return this.#inUniformBlock(root, cells.type, { kind: 'value', index: position });
  }

  #collectAccesses(root: Variable, accesses: AlignedAccess[]): void {
    for (const { place, pointer, kind } of this.kernel.pointers.accesses.get(root) ?? []) {
      accesses.push({ place, kind, align: this.alignmentOf(place, pointer) });
    }
  }

  #sized(root: Variable, { type: cell, atomic }: Cells, storage: Storage): Memory {
    const length = Math.ceil(this.#bytesOf(root) / cell.size);
    const variable = this.declare(retyped(root, length > 1 ? arrayOf(cell, length) : cell), storage);
    return { variable, cell, atomic };
  }

  #table(root: Variable, initializer: Expression, preferred: NumericType): Memory {
    const { size } = root.type;
    if (size > maxVariableBytes) {
      const sizes = `${size} bytes, and WebGPU allows ${maxVariableBytes}`;
      throw new SourceError(root.location, `constant '${root.name}' takes ${sizes}; pass it in a buffer`);
    }
    const { constantBytes, tableLiteral } = loadPart('wgsl-rare');
    const contents = constantBytes(initializer, true, (node) => {
      const { roots, offset = 0 } = this.kernel.pointers.entry.pointer(node);
      return roots.length > 0 ? this.#fixedStart(roots[0]) + offset : 0;
    });
    if (size > MAX_LITERAL_TABLE_BYTES && size <= this.#roomForTables) {
      this.#roomForTables -= size;
      return this.#inUniformBlock(root, preferred, { kind: 'table', index: 0, contents });
    }
    const { cell, value } = tableLiteral(contents, preferred);
    const variable = this.declare({ ...root, type: value.type, initializer: value }, { kind: 'table' });
    return { variable, cell, atomic: false };
  }

  /** An array in a uniform block must have elements of 16 bytes. */
  #inUniformBlock(root: Variable, preferred: NumericType, source: ArgumentSource): Memory {
    const lanes = root.type.size > 8 ? 4 : Math.ceil(root.type.size / 4);
    const type = vectorOf(elementOf(preferred), lanes);
    return this.#sized(root, { type, atomic: false }, { kind: 'argument', source });
  }
}
