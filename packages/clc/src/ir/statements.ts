/**
 * Statements: every side effect, in C's order, under structured control flow.
 *
 * There is no `goto` and no fall-through; the front end has turned them into flags. There are no bare blocks either: a
 * variable is in scope from its declaration to the end of the list that holds it. In a valid module, every statement
 * can be reached, as `flow.ts` judges that.
 */
import type { Expression, Place } from './expressions.js';
import type { FunctionDefinition, Location, Variable } from './module.js';

interface StatementBase {
  readonly location: Location;
}

/** Declares a private variable. Without a value its content is unspecified. The value never mentions the variable. */
export interface Declare extends StatementBase {
  readonly kind: 'declare';
  readonly variable: Variable;
  readonly value?: Expression;
}

/** Stores a value of the place's type. The value is read whole before any of it is written. */
export interface Assign extends StatementBase {
  readonly kind: 'assign';
  readonly place: Place;
  readonly value: Expression;
}

/** Calls any function. Declares `result`, if there is one, to hold what it returns. */
export interface Invoke extends StatementBase {
  readonly kind: 'invoke';
  readonly callee: FunctionDefinition;
  readonly args: readonly Expression[];
  readonly result?: Variable;
}

export interface If extends StatementBase {
  readonly kind: 'if';
  /** A `bool`, as is every condition. */
  readonly condition: Expression;
  readonly whenTrue: Block;
  readonly whenFalse: Block;
}

/** Repeats: leave unless `before`; run `body`; run `step`; leave unless `after`. `continue` goes to `step`. */
export interface Loop extends StatementBase {
  readonly kind: 'loop';
  readonly before?: Expression;
  readonly body: Block;
  /** Holds no `break`, `continue` or `return`, and sees no variable of `body`. */
  readonly step: Block;
  /** May use the variables of `step`. */
  readonly after?: Expression;
  /** From `#pragma unroll` or `opencl_unroll_hint`: a count, or `Infinity` for all. A back end may ignore it. */
  readonly unroll?: number;
}

export interface SwitchCase {
  /** Values of the selector's type, each in one case only. */
  readonly values: readonly number[];
  /** True of exactly one case, which may have values too. */
  readonly isDefault: boolean;
  readonly body: Block;
}

/** Runs one case and leaves. The selector is an `int` or a `uint`. */
export interface Switch extends StatementBase {
  readonly kind: 'switch';
  readonly selector: Expression;
  readonly cases: readonly SwitchCase[];
}

/** As in C: `break` leaves the innermost loop or switch, and `continue` belongs to the innermost loop. */
export interface Jump extends StatementBase {
  readonly kind: 'break' | 'continue';
}

/** Every path through a function that has a result ends in a `return` with a value. */
export interface Return extends StatementBase {
  readonly kind: 'return';
  readonly value?: Expression;
}

/**
 * A `barrier` waits for the whole group; a `fence` only orders this item's accesses. The flags name the user's
 * memory; every barrier also orders the library's own.
 */
export interface Synchronize extends StatementBase {
  readonly kind: 'barrier' | 'fence';
  readonly local: boolean;
  readonly global: boolean;
}

export type AtomicOperation = 'add' | 'sub' | 'min' | 'max' | 'and' | 'or' | 'xor' | 'xchg' | 'cmpxchg';

/**
 * An atomic update of a global or local `int` or `uint`; of a `long` or `ulong` if the target has 64-bit atomics; or
 * `xchg` of a `float`. Declares `result`, if there is one, to hold the old value. `cmpxchg` never fails spuriously.
 */
export interface Atomic extends StatementBase {
  readonly kind: 'atomic';
  readonly operation: AtomicOperation;
  readonly place: Place;
  readonly value: Expression;
  /** For `cmpxchg`: what the place must hold for `value` to be stored. */
  readonly expected?: Expression;
  readonly result?: Variable;
}

/**
 * `printf`. The format has been checked, and its `%s` conversions replaced by their text. Each remaining conversion
 * has one numeric argument of just the type it names: `%hhu` a `uchar`, `%ld` a `long`, `%v4hlf` a `float4`, `%c` an
 * `int`, `%p` a `uint`, and `%f` a `float`, a `double`, or the `ulong` that stands for one.
 */
export interface Print extends StatementBase {
  readonly kind: 'print';
  readonly format: string;
  readonly args: readonly Expression[];
}

export type Statement = Declare | Assign | Invoke | If | Loop | Switch | Jump | Return | Synchronize | Atomic | Print;

export type Block = readonly Statement[];
