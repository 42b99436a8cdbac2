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
import { Context } from '../flat/context.js';
import type { Label, Register, Steps, Value } from '../flat/nodes.js';
import { register, slotAddress } from '../flat/values.js';
import { CheckedPointers, type Pointers, plainPointers } from './pointers.js';
import type { Unit } from './unit.js';

/** Where a private variable is: in a register, which is mutable if the variable is, or in memory. */
export type Binding = { readonly value: Value } | { readonly address: Value };

/** Whether values of the type are held in registers. The others are only ever in memory. */
export function isSimple(type: Type): type is NumericType | PointerType {
  return isNumeric(type) || type.kind === 'pointer';
}

/** One function of the module in the making, with all that is inlined into it. */
export class Routine {
  readonly unit: Unit;
  readonly role: 'kernel' | 'procedure';
  readonly builder = new Builder();
  readonly context = new Context();
  readonly localId: readonly Register[] = [0, 1, 2].map(() => register(scalars.uint));
  readonly pointers: Pointers;
  barrierCount = 0;
  /** The levels around what is being lowered, as the validator counts them, through the calls being inlined. */
  depth = 0;

  constructor(unit: Unit, role: Routine['role']) {
    this.unit = unit;
    this.role = role;
    this.pointers = unit.options.checked ? new CheckedPointers(this.builder, unit.checks) : plainPointers;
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

/** A value, and the steps that must come before it, which have not been added. */
export interface Apart {
  readonly steps: Steps;
  readonly value: Value;
}

/** One call of a source function. */
export class Scope {
  readonly routine: Routine;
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
  /** Ends the function. */
  return: (value: Value | undefined) => void = () => {};

  constructor(routine: Routine, lowering: Lowering, definition: FunctionDefinition, calledAt: Location) {
    this.routine = routine;
    this.builder = routine.builder;
    this.pointers = routine.pointers;
    this.lowering = lowering;
    this.inventory = inventoryOf(definition);
    this.location = calledAt;
  }

  value(expression: Expression): Value {
    this.routine.depth++;
    const value = this.lowering.value(this, expression);
    this.routine.depth--;
    return value;
  }

  lowerApart(expression: Expression): Apart {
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
