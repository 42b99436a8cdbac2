/**
 * The flat form: a kernel once its calls are inlined and its variables and pointers are gone. Values are the IR's own
 * operations over registers and memory at plain addresses. The only jump leaves an enclosing block, which the IR's
 * structured statements cannot say and which both inlining and SIMD masks need.
 */
import type {
  AtomicOperation,
  Binary,
  Bitcast,
  Compare,
  Constant,
  Construct,
  Convert,
  Intrinsic,
  NumericType,
  Select,
  Splat,
  Swizzle,
  Unary,
} from '../../../ir/index.js';
import type { HostFunctions } from '../abi.js';

/** Identified by its object. One that is not `mutable` is set in one place, which comes before all its uses. */
export interface Register {
  readonly kind: 'register';
  readonly type: NumericType;
  readonly mutable: boolean;
}

/** Private memory, of which each work-item has its own. */
export interface Slot {
  readonly size: number;
  readonly align: number;
}

/** The number or vector at an address. */
export interface MemoryValue {
  readonly kind: 'memory';
  readonly type: NumericType;
  readonly address: Value;
}

/** The address that lies `offset` bytes into a slot. */
export interface SlotAddress {
  readonly kind: 'slot';
  readonly type: NumericType;
  readonly slot: Slot;
  readonly offset: Value;
}

/** The work-item's place in its batch: among the items that run side by side in SIMD lanes. */
export interface LaneIndex {
  readonly kind: 'lane';
  readonly type: NumericType;
}

/** `min` is `right < left ? right : left`, and `max` is `left < right ? right : left`. */
export interface Extremum {
  readonly kind: 'extremum';
  readonly type: NumericType;
  readonly operator: 'min' | 'max';
  readonly left: Value;
  readonly right: Value;
}

/** The IR's `Operation`s, on numbers only. All operands are evaluated, and a `bitcast` keeps the number of lanes. */
export type Computed = { readonly type: NumericType } & (
  | Unary<Value>
  | Binary<Value>
  | Compare<Value>
  | Select<Value>
  | Convert<Value>
  | Bitcast<Value>
  | Splat<Value>
  | Swizzle<Value>
  | Construct<Value>
  | Intrinsic<Value>
  | Extremum
);

export type Value = Constant | Register | MemoryValue | SlotAddress | LaneIndex | Computed;

/** The end of a block, identified by its object. */
export interface Label {
  readonly kind: 'label';
}

export interface Procedure {
  readonly kind: 'procedure';
  /** The first is the context. */
  readonly parameters: readonly Register[];
  readonly result: Register | undefined;
  readonly body: Steps;
  /** Items that pass the same arguments can share one call. */
  readonly pure: boolean;
}

export interface HostFunction {
  readonly kind: 'host';
  readonly name: keyof HostFunctions;
  readonly pure: boolean;
}

export interface SetStep {
  readonly kind: 'set';
  readonly target: Register;
  readonly args: readonly [value: Value];
}

export interface CallStep {
  readonly kind: 'call';
  readonly callee: Procedure | HostFunction;
  readonly target: Register | undefined;
  readonly args: readonly Value[];
}

export interface AtomicStep {
  readonly kind: 'atomic';
  readonly operation: AtomicOperation;
  /** False for local memory, since one thread runs a whole group. */
  readonly contended: boolean;
  readonly target: Register;
  /** The address, the value and, for `cmpxchg`, the expected value. */
  readonly args: readonly Value[];
}

export interface StoreStep {
  readonly kind: 'store';
  readonly args: readonly [address: Value, value: Value];
}

export interface IfStep {
  readonly kind: 'if';
  readonly args: readonly [condition: Value];
  readonly whenTrue: Steps;
  readonly whenFalse: Steps;
}

export interface BlockStep {
  readonly kind: 'block';
  readonly label: Label;
  readonly body: Steps;
}

/** Repeats until a `leave` ends it. */
export interface LoopStep {
  readonly kind: 'loop';
  readonly body: Steps;
}

export interface LeaveStep {
  readonly kind: 'leave';
  readonly label: Label;
}

/** Barriers are numbered from 1. */
export interface BarrierStep {
  readonly kind: 'barrier';
  readonly id: number;
}

/** These keep a register in the batch's frame while other batches run. They act for the whole batch. */
export type SpillStep =
  | { readonly kind: 'save'; readonly args: readonly [Register] }
  | { readonly kind: 'restore'; readonly target: Register };

export type Step =
  | SetStep
  | CallStep
  | AtomicStep
  | StoreStep
  | IfStep
  | BlockStep
  | LoopStep
  | LeaveStep
  | BarrierStep
  | SpillStep
  | { readonly kind: 'fence' };

export type Steps = readonly Step[];

/** What one work-item of a kernel does. */
export interface FlatKernel {
  readonly context: Register;
  readonly localId: readonly Register[];
  /** Sets the registers that hold the same for a whole group, from the context. */
  readonly prologue: Steps;
  readonly body: Steps;
}
