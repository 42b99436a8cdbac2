/** Puts a launch's arguments, given as a list or by name, in the order of the parameters. */
import { ComputeBuffer } from '../buffer.js';
import { isRecord } from '../checks.js';
import type { Parameter } from '../contract/signature.js';
import { describe, listOf } from '../describe.js';
import { ArgumentError } from '../errors.js';

/** A member's own name that several uniform structs have. */
const AMBIGUOUS = -1;
/** The name of a uniform struct, which may be given as one object. */
const GROUP = -2;

function hasNamedValues(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && !(value instanceof ComputeBuffer);
}

export class ParameterNames {
  readonly #positions = new Map<string, number>();
  readonly #required: readonly number[];
  /** The keys of the last object and their positions: a loop gives the same ones each time. */
  readonly #lastKeys: string[] = [];
  readonly #lastPositions: (number | undefined)[] = [];

  constructor(
    private readonly kernel: string,
    private readonly parameters: readonly Parameter[],
  ) {
    const members = parameters.map(({ name }) => name.split('.')).map(([group, member]) => ({ group, member }));
    // A member that the entry point uses wins the short name over those that it does not.
    for (const optional of [true, false]) {
      const taken = new Set<string>();
      members.forEach(({ member }, position) => {
        if (member === undefined || (parameters[position].optional ?? false) !== optional) return;
        this.#positions.set(member, taken.has(member) ? AMBIGUOUS : position);
        taken.add(member);
      });
    }
    for (const { group, member } of members) if (member !== undefined) this.#positions.set(group, GROUP);
    for (const [position, { name }] of parameters.entries()) this.#positions.set(name, position);
    this.#required = [...parameters.keys()].filter((position) => !parameters[position].optional);
  }

  positionOf(name: string): number {
    const position = this.#positions.get(name);
    if (position !== undefined && position >= 0) return position;
    const names = this.parameters.map((parameter) => parameter.name);
    if (position === undefined) {
      throw new ArgumentError(`Kernel ${this.kernel} has no parameter ${describe(name)}. It has ${listOf(names)}`);
    }
    const meant = names.filter((full) => full.split('.').includes(name));
    throw new ArgumentError(`Kernel ${this.kernel}: ${name} does not name one parameter. Give ${listOf(meant)}`);
  }

  /** Fills `sorted`, which holds nothing yet. */
  sort(args: unknown, sorted: unknown[], hasPresets: boolean): void {
    if (Array.isArray(args)) {
      this.#sortList(args, sorted, hasPresets);
    } else if (hasNamedValues(args)) {
      this.#sortObject(args, '', sorted);
    } else {
      throw new ArgumentError(`Kernel ${this.kernel} takes a list of arguments or an object; got ${describe(args)}`);
    }
  }

  #sortList(args: readonly unknown[], sorted: unknown[], hasPresets: boolean): void {
    const { length } = this.parameters;
    if (args.length > length) {
      const names = listOf(this.parameters.map((parameter) => parameter.name));
      throw new ArgumentError(`Kernel ${this.kernel} takes ${length} arguments (${names}); got ${args.length}`);
    }
    const skipsOptional = args.length < length && args.length === this.#required.length && !hasPresets;
    for (let i = 0; i < args.length; i++) sorted[skipsOptional ? this.#required[i] : i] = args[i];
  }

  #sortObject(args: Record<string, unknown>, prefix: string, sorted: unknown[]): void {
    const lastKeys = this.#lastKeys;
    const lastPositions = this.#lastPositions;
    let count = 0;
    for (const key in args) {
      const name = prefix === '' ? key : prefix + key;
      const value = args[key];
      if (lastKeys[count] !== name) {
        lastKeys[count] = name;
        lastPositions[count] = this.#positions.get(name);
      }
      let position = lastPositions[count++];
      if (position === GROUP) {
        this.#sortGroup(name, value, sorted);
        continue;
      }
      if (position === undefined || position < 0) position = this.positionOf(name);
      if (sorted[position] !== undefined) {
        throw new ArgumentError(`Kernel ${this.kernel}: ${this.parameters[position].name} is given twice`);
      }
      sorted[position] = value;
    }
  }

  #sortGroup(name: string, members: unknown, sorted: unknown[]): void {
    if (members === undefined) return;
    if (!hasNamedValues(members)) {
      throw new ArgumentError(
        `Kernel ${this.kernel}: the uniform ${name} is packed for you, so it takes an object of values; got ${describe(members)}`,
      );
    }
    this.#sortObject(members, `${name}.`, sorted);
  }
}
