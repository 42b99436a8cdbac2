/** What the generator knows at one point of a program. */
import { Random } from './random.js';
import type { FloatName, Numeric, Struct, Type } from './types.js';

/** Something initialised that this work-item may read. No other item writes it meanwhile. */
export interface Place<T extends Type = Type> {
  readonly text: string;
  readonly type: T;
  readonly space: 'private' | 'local' | 'global' | 'constant';
  readonly writable: boolean;
  /** False of a lane, and inside a union, where a pointer would break the aliasing rules. */
  readonly addressable: boolean;
}

export interface Helper {
  readonly name: string;
  readonly result: Numeric;
  /** A parameter is a value, or a pointer to something like a place. */
  readonly parameters: readonly (Numeric | Place<Numeric | Struct>)[];
}

/** The parts that a whole program shares. */
export class ProgramState {
  readonly random: Random;
  /** Types, tables and helpers, each before its first use. */
  readonly declarations: string[] = [];
  readonly structs: Struct[] = [];
  readonly helpers: Helper[] = [];
  /** How many parts so far could have been left out. */
  optionalCount = 0;
  private nameCount = 0;

  constructor(
    private readonly seed: number,
    readonly floats: readonly FloatName[],
    private readonly omitted: ReadonlySet<number>,
  ) {
    this.random = new Random(seed);
  }

  localName(stem: string): string {
    return stem + this.nameCount++;
  }

  /** Differs from the names of other seeds, so that programs can share a source file. */
  globalName(stem: string): string {
    return `${this.localName(stem)}_${this.seed}`;
  }

  /** Text that the program is well defined without. It is made even if omitted, so that later choices stay the same. */
  optional(make: () => string, substitute = ''): string {
    const omit = this.omitted.has(this.optionalCount++);
    const text = make();
    return omit ? substitute : text;
  }
}

export interface Scope {
  readonly state: ProgramState;
  /** Oldest first, so each outlives those after it. Declarations add to it. */
  readonly places: Place[];
  /** Statements that may leave the current block from here. */
  readonly jumps: readonly string[];
  /** Levels of statements that may still be nested. */
  readonly depth: number;
  readonly inKernel: boolean;
}

export function inner(scope: Scope, changes: Partial<Scope> = {}): Scope {
  return { ...scope, places: [...scope.places], depth: scope.depth - 1, ...changes };
}

export function variable<T extends Type>(text: string, type: T, space: Place['space'] = 'private'): Place<T> {
  return { text, type, space, writable: space !== 'constant', addressable: true };
}

export function readOnly(place: Place): Place {
  return { ...place, writable: false };
}

export function pointerDeclarator({ space, writable, type }: Place<Numeric | Struct>, name: string): string {
  return `${space} ${writable ? '' : 'const '}${type.name} *${name}`;
}
