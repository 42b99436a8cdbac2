/** The state of lowering: of the WebAssembly function being made, and of each source function inlined into it. */
import {
  type Expression,
  type FunctionDefinition,
  isNumeric,
  type Location,
  libraryFile,
  type NumericType,
  type PointerType,
  scalars,
  type Type,
  type Variable,
} from '../../../ir/index.js';
import { type Inventory, inventoryOf } from '../../../transform/inventory.js';
import { Builder } from '../flat/builder.js';
import { ThreadContext } from '../flat/context.js';
import type { Label, Register, Steps, Value } from '../flat/nodes.js';
import { register, slotAddress } from '../flat/values.js';
import type { ModuleState } from './module-state.js';
import { CheckedPointers, nullablePointers, type Pointers, plainPointers } from './pointers.js';

/** Where a private variable is: in a register, which is mutable if the variable is, or in memory. */
export type Binding = { readonly value: Value } | { readonly address: Value };

/** Whether values of the type are held in registers. The others are only ever in memory. */
export function isSimple(type: Type): type is NumericType | PointerType {
  return isNumeric(type) || type.kind === 'pointer';
}

/** A function of the WebAssembly module while it is being lowered, with all that is inlined into it. */
export class FunctionState {
  readonly module: ModuleState;
  readonly role: 'kernel' | 'procedure';
  readonly builder = new Builder();
  readonly context = new ThreadContext();
  readonly localId: readonly Register[] = [0, 1, 2].map(() => register(scalars.uint));
  readonly pointers: Pointers;
  barrierCount = 0;
  /** The levels around what is being lowered, as the validator counts them, through the calls being inlined. */
  depth = 0;

  constructor(module: ModuleState, role: FunctionState['role']) {
    this.module = module;
    this.role = role;
    const { checked, hasNull } = module.options;
    const unchecked = hasNull ? nullablePointers(this.builder, this.context) : plainPointers;
    this.pointers = checked ? new CheckedPointers(this.builder, module.checks) : unchecked;
  }

  /** The type of the register that holds a value of this type, or else its address. */
  registerType(type: Type): NumericType {
    if (isNumeric(type)) return type;
    return type.kind === 'pointer' ? this.pointers.type : scalars.uint;
  }
}

/** The recursion between expressions, places and statements passes through here, so that each has a file of its own. */
export interface Lowering {
  /** For a struct or an array, the address of a copy that is the caller's to change. */
  value(scope: Scope, expression: Expression): Value;
  /** Takes arguments and gives the result, if there is one, as `value` does. */
  call(scope: Scope, callee: FunctionDefinition, args: readonly Value[], location: Location): Value | undefined;
}

/** A value, with the steps that must run before it. Whoever asked for it decides where to add them, if at all. */
export interface Detached {
  readonly steps: Steps;
  readonly value: Value;
}

/** One call of a source function: where its variables are, and where its jumps go. */
export class Scope {
  readonly fn: FunctionState;
  readonly builder: Builder;
  readonly pointers: Pointers;
  readonly lowering: Lowering;
  readonly inventory: Inventory;
  readonly bindings = new Map<Variable, Binding>();
  /** The innermost comes last. */
  readonly breakLabels: Label[] = [];
  readonly continueLabels: Label[] = [];
  /** Where the statement at hand is in the user's files. */
  location: Location;
  /** Lowers a `return`. */
  return: (value: Value | undefined) => void = () => {};

  constructor(fn: FunctionState, lowering: Lowering, definition: FunctionDefinition, calledAt: Location) {
    this.fn = fn;
    this.builder = fn.builder;
    this.pointers = fn.pointers;
    this.lowering = lowering;
    this.inventory = inventoryOf(definition);
    this.location = calledAt;
  }

  value(expression: Expression): Value {
    this.fn.depth++;
    const value = this.lowering.value(this, expression);
    this.fn.depth--;
    return value;
  }

  lowerDetached(expression: Expression): Detached {
    const outer = this.builder.open();
    const value = this.value(expression);
    return { steps: this.builder.close(outer), value };
  }

  /** The location, unless it is inside the built-in library: then that of the user's call. */
  userLocation(location: Location | undefined): Location {
    return location && location.file !== libraryFile ? location : this.location;
  }

  temporary(type: Type): Value {
    return slotAddress({ size: type.size, align: type.align });
  }
}
