/**
 * The flat form: clc's IR once calls are inlined and C's notions are gone. Values are numbers and vectors, in registers
 * or at plain addresses, and the only jump leaves an enclosing block. That is little enough to analyse exactly.
 */
import type {
  AtomicOperation,
  BinaryOperator,
  CompareOperator,
  Constant,
  IntrinsicName,
  NumericType,
  Unary,
} from '../../../ir/index.js';
import type { HostFunctions } from '../abi.js';

export type { Constant };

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

interface Node {
  readonly type: NumericType;
  readonly args: readonly Value[];
}

/** `min(a, b)` is `b < a ? b : a`, and `max(a, b)` is `a < b ? b : a`. Bitwise operators take `bool`s too. */
export type FlatOperator = BinaryOperator | 'min' | 'max';

/** A value that is computed from others. All of them are evaluated, those of a `select` included. */
export type Operation = Node &
  (
    | { readonly kind: 'unary'; readonly operator: Unary['operator'] | IntrinsicName }
    | { readonly kind: 'binary'; readonly operator: FlatOperator }
    | { readonly kind: 'compare'; readonly operator: CompareOperator }
    /** A `bitcast` keeps the number of lanes. */
    | { readonly kind: 'select' | 'convert' | 'bitcast' | 'splat' | 'construct' | 'load' }
    | { readonly kind: 'swizzle'; readonly lanes: readonly number[] }
    /** The address that lies `args[0]` bytes into a slot. */
    | { readonly kind: 'slot'; readonly slot: Slot }
    /** The work-item's place in its batch: among the items that run side by side in SIMD lanes. */
    | { readonly kind: 'lane' }
  );

export type Value = Constant | Register | Operation;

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
