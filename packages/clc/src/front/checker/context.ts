/** What the parts of the checker share: the scopes, the function being checked, and the statements being written. */
import { type Diagnostics, SourceError, type UnsupportedError } from '../../diagnostics.js';
import {
  type AddressSpace,
  build,
  type Expression,
  type FunctionDefinition,
  type Location,
  type Place,
  rootOf,
  type Statement,
  type Type,
  type Variable,
  voidType,
} from '../../ir/index.js';
import type { Token } from '../lexer/token.js';
import type { ExpressionNode, StatementNode } from '../parser/syntax.js';
import type { CType, Operand, Value } from './c-types.js';
import type { Label, Labels } from './goto.js';

export type Mutable<T> = { -readonly [K in keyof T]: T[K] };

/** One signature of a built-in function, compiled when it is first called. */
export interface Builtin {
  readonly parameters: readonly Type[];
  define(call: Location): FunctionDefinition;
}

export interface CheckerSettings {
  readonly fp64: 'native' | 'narrow' | 'none';
  readonly int64Atomics: boolean;
  readonly singlePrecisionConstants: boolean;
  /** Reading signatures for a native driver, which may have images and any address width. */
  readonly reflecting?: boolean;
  /** The name of the built-in that this translation unit defines. */
  readonly builtinName?: string;
  /** Whether an `UnsupportedError` is left with the functions that reach it, instead of being reported. */
  readonly isolatesUnsupported?: boolean;
  /** As `__OPENCL_C_VERSION__`. Absent where only declarations matter; no part of the compiler is then loaded. */
  readonly version?: number;
  readonly subGroups?: boolean;
  /** Whether a variable outside all functions can be changed, and so keeps its value from launch to launch. */
  readonly programVariables?: boolean;
  /** The forms of a function for `half` are left out unless they are asked for. */
  findBuiltins(name: string, withHalf?: boolean): readonly Builtin[];
  /** Is told of a call of a function that nothing declares, before that is reported. */
  onUndeclaredCall?(name: Token, types: readonly Type[]): void;
}

export interface Parameter {
  readonly token: Token;
  readonly name?: Token;
  readonly type: CType;
}

export interface FunctionEntity {
  /** Made at the first declaration, so that calls can refer to it, and filled in by the definition. */
  readonly definition: Mutable<FunctionDefinition>;
  readonly result: CType;
  readonly overloadable: boolean;
  parameters: readonly Parameter[];
  /** The `{` of its body, once it is defined. */
  bodyStart?: Token;
  /** The user's functions that it calls, with the first call of each. */
  readonly calls: Map<FunctionEntity, Token>;
  /** What keeps it, or a function that it calls, from running on this device. */
  unsupported?: UnsupportedError;
}

export interface VariableEntity {
  readonly kind: 'variable';
  type: CType;
  readonly variable: Mutable<Variable>;
  known?: Expression;
  /** It is in global memory, which the IR holds as a constant variable. */
  readonly isGlobal?: boolean;
  used: boolean;
}

export type Entity =
  | VariableEntity
  | { readonly kind: 'typedef'; readonly type: CType }
  | { readonly kind: 'enumerator'; readonly value: Expression }
  /** `missing` is why an overload that the device does not support was left out. */
  | { readonly kind: 'functions'; readonly overloads: FunctionEntity[]; missing?: UnsupportedError }
  /** Its declaration had an error. Its uses report nothing more, unless they share this cause. */
  | { readonly kind: 'invalid'; readonly cause?: UnsupportedError };

export interface Scope {
  readonly names: Map<string, Entity>;
  readonly tags: Map<string, CType>;
}

export interface CaseLabel {
  /** Absent for `default`. */
  readonly value?: number | bigint;
  /** The last value of a range that starts at `value`. */
  readonly last?: number | bigint;
  readonly label: Label;
}

export interface SwitchTarget {
  readonly type: Type;
  readonly cases: Map<CaseLabel['value'], CaseLabel>;
  /** Those of the cases that have more than one value. */
  readonly ranges: Required<CaseLabel>[];
}

/** Where jumps may go from the current statement. */
export interface JumpTargets {
  readonly canBreak?: boolean;
  readonly canContinue?: boolean;
  /** False in a statement expression that is in the head of a loop. */
  readonly canReturn?: boolean;
  /** False in any statement expression. */
  readonly canGoTo?: boolean;
  readonly switch?: SwitchTarget;
}

export interface FunctionState {
  readonly entity: FunctionEntity;
  /** Absent until the function has a label, a `goto` or a `switch`. */
  labels?: Labels;
  /** The pointers whose first value `printf` has taken for its text, with the argument that names each. */
  readonly printedPointers: Map<Variable, Token>;
  pure: boolean;
}

/** A taller tree is cut by a temporary, so that back ends, and drivers after them, can recurse over it. */
const TALLEST_EXPRESSION = 48;

export abstract class Context {
  readonly functions: FunctionEntity[] = [];
  current?: FunctionState;
  jumps: JumpTargets = {};
  /** The height of the tallest operand of the expression being checked. */
  height = 0;
  unnamedMembers = 0;
  initializedElements = 0;
  /** What each pointer starts as, if that is known, in case it is a format of `printf`. */
  readonly firstPointers = new Map<Variable, Expression>();
  private readonly scopes: Scope[] = [{ names: new Map(), tags: new Map() }];
  private output: Statement[] = [];

  constructor(
    readonly settings: CheckerSettings,
    readonly diagnostics: Diagnostics,
  ) {}

  /** Checks an expression, and writes its side effects. With `discarded`, its value is not needed. */
  abstract operand(node: ExpressionNode, discarded?: boolean): Operand;
  /** The same, with an object read and an array turned into a pointer. */
  abstract value(node: ExpressionNode, discarded?: boolean): Value;
  /** Checks a statement and writes it, or reports its error. */
  abstract statement(node: StatementNode): void;

  get isVersion2(): boolean {
    return (this.settings.version ?? 0) >= 200;
  }

  /** Where a pointer leads that names no address space. */
  get defaultSpace(): AddressSpace {
    return this.isVersion2 ? 'generic' : 'private';
  }

  get scope(): Scope {
    return this.scopes[this.scopes.length - 1];
  }

  get fileScope(): Scope {
    return this.scopes[0];
  }

  scoped<T>(check: () => T): T {
    this.scopes.push({ names: new Map(), tags: new Map() });
    try {
      return check();
    } finally {
      this.scopes.pop();
    }
  }

  withJumps<T>(jumps: JumpTargets, check: () => T): T {
    const outer = this.jumps;
    this.jumps = jumps;
    try {
      return check();
    } finally {
      this.jumps = outer;
    }
  }

  lookUp(name: Token): Entity | undefined {
    let entity: Entity | undefined;
    for (let depth = this.scopes.length - 1; depth >= 0 && !entity; depth--) {
      entity = this.scopes[depth].names.get(name.text);
    }
    if (entity?.kind === 'invalid') throw entity.cause ?? new SourceError(name, '');
    return entity;
  }

  lookUpTag(tag: Token): CType | undefined {
    return this.scopes.findLast((scope) => scope.tags.has(tag.text))?.tags.get(tag.text);
  }

  declare(name: Token, entity: Entity): void {
    if (this.scope.names.has(name.text))
      throw new SourceError(name, `'${name.text}' is already declared in this scope`);
    this.scope.names.set(name.text, entity);
  }

  /** Declares a name whose declaration has had an error, unless it is known already. */
  declareInvalid({ text }: Token): void {
    const known = this.scope.names.get(text);
    if (!known) this.scope.names.set(text, { kind: 'invalid', cause: this.diagnostics.unsupported });
    else if (known.kind === 'functions') known.missing ??= this.diagnostics.unsupported;
  }

  emit(statement: Statement): void {
    if (this.current?.pure && hasEffect(statement)) this.current.pure = false;
    this.output.push(statement);
  }

  emitAll(statements: readonly Statement[]): void {
    for (const statement of statements) this.output.push(statement);
  }

  /** Collects the statements that `check` writes, instead of adding them to the current list. */
  capture<T>(check: () => T): { block: Statement[]; result: T } {
    const outer = this.output;
    const block: Statement[] = [];
    this.output = block;
    try {
      return { block, result: check() };
    } finally {
      this.output = outer;
    }
  }

  /** Declares a variable of the compiler's own. */
  temporary(name: string, type: Type, location: Location, value?: Expression): Place {
    const variable: Variable = { name, type, space: 'private', location };
    this.emit({ kind: 'declare', variable, value, location });
    return build.variablePlace(variable);
  }

  /** Counts a value as one more level of the expression being checked, and keeps it apart if that is too tall. */
  limitHeight(value: Value, location: Location): Value {
    if (++this.height <= TALLEST_EXPRESSION || value.ir.type === voidType) return value;
    this.height = 0;
    return { type: value.type, ir: this.keep(value.ir, location, 'partial') };
  }

  /** Evaluates an expression now, for use later or more than once. */
  keep(value: Expression, location: Location, name = 'value'): Expression {
    return build.constantLanes(value) ? value : build.load(this.temporary(name, value.type, location, value));
  }
}

const EFFECTS = new Set<Statement['kind']>(['barrier', 'fence', 'atomic', 'print']);

function hasEffect(statement: Statement): boolean {
  if (statement.kind === 'invoke') return !statement.callee.pure;
  if (statement.kind !== 'assign') return EFFECTS.has(statement.kind);
  const root = rootOf(statement.place);
  return root.kind === 'deref' || root.space !== 'private';
}
