/**
 * A whole random kernel. Each work-item owns one struct in global memory and one in local memory, sees its neighbours'
 * only between two barriers, and ends by writing a hash of each thing that it owns.
 */
import { declare, declareStruct, randomValue } from './declarations.js';
import { adapt, initializer, literal } from './expressions.js';
import { loopsBody } from './loops.js';
import { numericIn } from './places.js';
import { inner, type Place, ProgramState, readOnly, type Scope, variable } from './scope.js';
import { ATOMICS, braces, declareVariable, statement } from './statements.js';
import { declarator, type FloatName, int, randomArray, type Struct, type Type, uint, withLanes } from './types.js';

/** Below, at and above the widths at which devices run items side by side. */
const GROUP_SIZES = [3, 4, 16, 18];
export const GROUPS = 3;
export const MAX_ITEMS = GROUPS * Math.max(...GROUP_SIZES);
export const INPUT_WORDS = 64;
const HASHES_PER_ITEM = 8;

/** The global atomic counters, then the hashes. */
export const OUTPUT_WORDS = ATOMICS.length + MAX_ITEMS * HASHES_PER_ITEM;

/** Small programs cost less to compile, so a run of given length meets more of them. */
const LIMITS = {
  small: { variables: [2, 3], statements: [4, 6], depth: 1, nestedStructs: false },
  large: { variables: [3, 4], statements: [5, 9], depth: 2, nestedStructs: true },
} as const;

/** `loops` is a kind of program of its own, which `loops.ts` makes. */
export const sizes = ['small', 'large', 'loops'] as const;

export type Size = (typeof sizes)[number];

export interface Program {
  readonly seed: number;
  readonly size: Size;
  readonly floats: readonly FloatName[];
  /** Takes the input words, room for a struct for each item, and the output words. */
  readonly kernelName: string;
  readonly groupSize: number;
  readonly source: string;
  /** How many statements and expressions `generate` can be told to omit. */
  readonly optionalCount: number;
}

/** Statements that mix every number in a value into `hash`. */
function mixIn(scope: Scope, text: string, type: Type): string[] {
  if (type.kind === 'array') {
    const k = scope.state.localName('k');
    return [`for (int ${k} = 0; ${k} < ${type.length}; ${k}++) ${braces(mixIn(scope, `${text}[${k}]`, type.element))}`];
  }
  if (type.kind !== 'numeric') {
    const fields = type.kind === 'union' ? type.fields.slice(0, 1) : type.fields;
    return fields.flatMap((field, k) => mixIn(scope, `${text}.f${k}`, field));
  }
  const terms = Array.from({ length: type.lanes }, (_, lane) => {
    const value = type.lanes > 1 ? `${text}.s${lane.toString(16)}` : text;
    const word = adapt(scope, value, withLanes(type, 1), uint);
    return `${2 * lane + 1} * ${type.bits === 64 && type.family !== 'float' ? `(${word} + 7 * (uint)(${value} >> 32))` : word}`;
  });
  return [`hash = hash * 16777619 + ${terms.join(' + ')};`];
}

/** Reads what a neighbour owns. */
function exchange(scope: Scope, cell: Struct): string[] {
  const { random } = scope.state;
  const neighbour = `(item + ${random.between(1, 2)}) % items`;
  const [theirs, flag] = random.chance(70)
    ? [`shared[${neighbour}]`, 'CLK_LOCAL_MEM_FENCE']
    : [`cells[group * items + ${neighbour}]`, 'CLK_GLOBAL_MEM_FENCE'];
  const { text, type } = numericIn(scope, variable(theirs, cell));
  return [`barrier(${flag});`, declare(scope, type, text), `barrier(${flag});`];
}

/** Statements that all the items of a group reach together. */
function uniformStatements(scope: Scope, cell: Struct, count: number): string[] {
  const { random } = scope.state;
  const groupValue = () => `input[group + ${random.between(0, 32)}]`;
  const body = () => {
    const nested = inner(scope);
    return braces([...exchange(nested, cell), ...random.list(1, 2, () => statement(nested))]);
  };
  const round = scope.state.localName('round');
  const uniform = () =>
    random.choose(
      [3, () => `for (uint ${round} = ${groupValue()} % 3; ${round} < 3; ${round}++) ${body()}`],
      [2, () => `if (${groupValue()} & 1) ${body()}`],
      [1, () => `if (${groupValue()} % 8 == 0) return;`],
    );
  const next = () =>
    random.choose(
      [24, () => statement(scope)],
      [1, () => exchange(scope, cell).join('\n')],
      [1, () => scope.state.optional(uniform)],
    );
  return Array.from({ length: count }, next);
}

function declareTable(scope: Scope): Place {
  const { state } = scope;
  const type = state.random.chance(50) ? randomArray(state) : state.random.pick(state.structs);
  const name = state.globalName('table');
  const value = initializer(scope, type, (part) => literal(scope, part));
  state.declarations.push(`constant ${declarator(type, name)} = ${value};`);
  return variable(name, type, 'constant');
}

function kernelBody(state: ProgramState, cell: Struct, groupSize: number, size: keyof typeof LIMITS): string[] {
  const limits = LIMITS[size];
  const words = variable('words', { kind: 'array', element: uint, length: INPUT_WORDS / 2 } as const, 'global');
  const scope: Scope = { state, places: [readOnly(words)], jumps: [], depth: limits.depth, inKernel: true };
  scope.places.push(declareTable(scope));
  const opening = [
    `local ${cell.name} shared[${groupSize}];`,
    `local int counters[${ATOMICS.length}];`,
    'uint item = get_local_id(0), items = get_local_size(0), group = get_group_id(0), id = get_global_id(0), hash;',
    'global const uint *words = input + id % 32;',
    `for (uint k = item; k < ${ATOMICS.length}; k += items) counters[k] = 0;`,
    'barrier(CLK_LOCAL_MEM_FENCE);',
    `shared[item] = (${cell.name})${randomValue(scope, cell)};`,
    `cells[id] = (${cell.name})${randomValue(scope, cell)};`,
  ];
  scope.places.push(variable('shared[item]', cell, 'local'), variable('cells[id]', cell, 'global'));
  const variables = state.random.list(limits.variables[0], limits.variables[1], () => declareVariable(scope));
  const counters = variable('counters', { kind: 'array', element: int, length: ATOMICS.length });
  const observed = [...scope.places.filter((place) => place.writable), counters];
  const statements = uniformStatements(scope, cell, state.random.between(limits.statements[0], limits.statements[1]));
  const hashes = observed.map(({ text, type }, k) => {
    const store = `totals[${ATOMICS.length + k} + ${HASHES_PER_ITEM} * id] = hash;`;
    return state.optional(() => [`hash = sizeof(${text});`, ...mixIn(scope, text, type), store].join('\n'));
  });
  return [...opening, ...variables, ...statements, 'barrier(CLK_LOCAL_MEM_FENCE);', ...hashes];
}

const EXTENSIONS: Readonly<Partial<Record<FloatName, string>>> = { half: 'cl_khr_fp16', double: 'cl_khr_fp64' };

/**
 * The same seed, size and floating types always give the same program. `omitted` numbers the optional parts to leave
 * out of it.
 */
export function generate(
  seed: number,
  size: Size = 'large',
  floats: readonly FloatName[] = ['float'],
  omitted: ReadonlySet<number> = new Set(),
): Program {
  const state = new ProgramState(seed, floats, omitted);
  for (const name of floats) {
    if (EXTENSIONS[name]) state.declarations.push(`#pragma OPENCL EXTENSION ${EXTENSIONS[name]} : enable`);
  }
  const cell = declareStruct(state, size !== 'loops' && LIMITS[size].nestedStructs);
  const groupSize = state.random.pick(GROUP_SIZES);
  const body = braces(size === 'loops' ? loopsBody(state, ATOMICS.length) : kernelBody(state, cell, groupSize, size));
  const kernelName = `random_${seed}`;
  const parameters = `global const uint *input, global ${cell.name} *cells, global uint *totals`;
  const kernel = `kernel void ${kernelName}(${parameters}) ${body}`;
  const source = `${[...state.declarations, kernel].join('\n\n')}\n`;
  return { seed, size, floats, kernelName, groupSize, source, optionalCount: state.optionalCount };
}
