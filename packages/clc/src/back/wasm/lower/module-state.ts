/** The options of one kernel's compilation, and the tables that its functions fill in as they are lowered. */
import type { ByteOrder } from '@kernelport/core/plugin';
import type { FunctionDefinition, NumericType, Variable } from '../../../ir/index.js';
import type { CheckTables } from '../abi.js';
import type { Procedure } from '../flat/nodes.js';
import { OffsetAllocator } from '../offset-allocator.js';

/** What a kernel is compiled for. */
export interface KernelOptions {
  readonly byteOrder: ByteOrder;
  readonly checked: boolean;
  /** Whether its loops look for an abort. */
  readonly abortable: boolean;
  /** Whether an argument is a null pointer. */
  readonly hasNull?: boolean;
  /** The address of a constant variable, which is given memory when it is first asked for. */
  addressOfConstant(variable: Variable): number;
}

/** A `printf`, and where its arguments lie in the bytes that the kernel hands over. */
export interface PrintSite {
  readonly format: string;
  readonly args: readonly { readonly type: NumericType; readonly offset: number }[];
}

/** What the functions of one kernel's module share. */
export class ModuleState {
  readonly kernel: FunctionDefinition;
  readonly options: KernelOptions;
  /** The part of the thread's context whose size is known before the launch. */
  readonly statics: OffsetAllocator;
  readonly procedures = new Map<FunctionDefinition, Procedure>();
  /** What lowers each procedure's body. The list grows while it is worked through. */
  readonly pending: (() => void)[] = [];
  readonly prints: PrintSite[] = [];
  readonly checks: CheckTables = {
    objects: [],
    accesses: [],
    subscripts: [],
    barriers: [],
    images: [],
    copies: [],
    writableParameters: [],
    hasFence: false,
  };
  readonly #localOffsets = new Map<Variable, number>();

  constructor(kernel: FunctionDefinition, options: KernelOptions, staticsStart: number) {
    this.kernel = kernel;
    this.options = options;
    this.statics = new OffsetAllocator(staticsStart);
  }

  /**
   * The bytes to set aside for a variable. Checked ones lie apart, so that an address at the end of one names it alone.
   */
  footprint(variable: Variable): { size: number; align: number } {
    const { size, align } = variable.type;
    return { size: this.options.checked ? size + 1 : size, align: variable.align ?? align };
  }

  localOffset(variable: Variable): number {
    let offset = this.#localOffsets.get(variable);
    if (offset === undefined) {
      const { size, align } = this.footprint(variable);
      offset = this.statics.reserve(size, Math.max(align, 16));
      this.#localOffsets.set(variable, offset);
    }
    return offset;
  }
}
