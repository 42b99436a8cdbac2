/**
 * Random kernels for the optimiser: loops that it can count, helpers with constant arguments, constant tables, and 64-bit
 * arithmetic on values that may or may not fit in 32 bits. Arithmetic that can overflow is unsigned.
 */
import type { ProgramState } from './scope.js';
import { braces } from './statements.js';

const TYPES = ['int', 'uint', 'long', 'ulong', 'ulong', 'short', 'uchar'];
const COMPARISONS = ['==', '!=', '<', '<=', '>', '>='];
const EDGES = [
  '-1',
  'INT_MIN',
  'INT_MAX',
  '0x80000000u',
  '0xffffffffu',
  '0x100000000ul',
  'LONG_MIN',
  '0x10000',
  '0x8000',
];
const LENGTH = 8;

/** What code can use at one point. Every scope has the arrays `values`, `order` and `words`, and `hash`. */
interface Names {
  readonly state: ProgramState;
  readonly readable: string[];
  readonly writable: string[];
  readonly jumps: readonly string[];
  /** Each takes two numbers, the array `values`, a pointer to a `ulong`, and `words`. */
  readonly helpers: readonly string[];
  /** Each takes two numbers. */
  readonly formulas: readonly string[];
  readonly depth: number;
}

function literal({ state: { random } }: Names): string {
  return random.choose(
    [4, () => `${random.between(0, 9)}`],
    [2, () => `(1ul << ${random.pick([1, 2, 5, 16, 31, 32, 33, 63])})`],
    [2, () => random.pick(EDGES)],
    [1, () => `0x${random.bits(32).toString(16)}u`],
    [1, () => `0x${random.bits(random.between(33, 64)).toString(16)}ul`],
  );
}

function index(names: Names): string {
  return `(${value(names, names.state.random.between(0, 1))} & ${LENGTH - 1})`;
}

function leaf(names: Names): string {
  const { random } = names.state;
  return random.choose(
    [3, () => literal(names)],
    [5, () => random.pick(names.readable)],
    [3, () => names.readable[names.readable.length - 1]],
  );
}

function condition(names: Names): string {
  const { random } = names.state;
  const compare = () => `${value(names, random.between(0, 1))} ${random.pick(COMPARISONS)} ${value(names, 1)}`;
  return random.chance(20) ? `${compare()} ${random.pick(['&&', '||'])} ${compare()}` : compare();
}

function division(names: Names, dividend: string): string {
  const { random } = names.state;
  const divisor = random.choose(
    [2, () => `${2 ** random.between(0, 6)}${random.pick(['', 'u', 'l', 'ul'])}`],
    [1, () => random.pick(['3', '-7l', '1000000007ul', '0xffffffffu', '0x100000000l', '0x8000000000000001ul'])],
    [2, () => `((${leaf(names)} >> ${random.between(0, 30)} & ~3) | 2)`],
  );
  return random.chance(5) ? `((long)(int)${dividend} / -1l)` : `(${dividend} ${random.pick(['/', '%'])} ${divisor})`;
}

/** An integer of any type. The text binds as tightly as a cast. */
function value(names: Names, depth: number): string {
  const { state, formulas } = names;
  const { random } = state;
  const operand = () => value(names, depth - 1);
  const unsigned = random.pick(['(uint)', '(ulong)', '(ulong)']);
  const make = () =>
    random.choose(
      [2, () => leaf(names)],
      [5, () => `(${unsigned}${operand()} ${random.pick(['+', '-', '*'])} ${unsigned}${operand()})`],
      [3, () => `(${operand()} ${random.pick(['&', '|', '^'])} ${operand()})`],
      [2, () => `(${unsigned}${operand()} << ${random.pick([0, 1, 7, 31, 32, 40, 65])})`],
      [2, () => `(${operand()} >> ${random.pick([0, 3, 31, 32, 47, 96])})`],
      [3, () => division(names, operand())],
      [3, () => `(${random.pick(TYPES)})${operand()}`],
      [1, () => `mul_hi((uint)${operand()}, (uint)${literal(names)})`],
      [1, () => `(${condition(names)} ? ${operand()} : ${operand()})`],
      [3, () => `${random.pick(['values', 'order', 'words'])}[${index(names)}]`],
      [2 * formulas.length, () => `${random.pick(formulas)}(${operand()}, ${leaf(names)})`],
    );
  return depth === 0 ? leaf(names) : state.optional(make, '1');
}

function block(names: Names, changes: Partial<Names> = {}): string {
  const { readable, writable, depth, state } = names;
  const inner = { ...names, readable: [...readable], writable: [...writable], depth: depth - 1, ...changes };
  return braces(state.random.list(1, 3, () => statement(inner)));
}

function loop(names: Names): string {
  const { state } = names;
  const { random } = state;
  const [i, type] = [state.localName('i'), random.pick(['int', 'int', 'uint', 'long', 'ulong'])];
  // An unsigned counter that comes down must not pass zero.
  const base = random.pick(type[0] === 'u' ? [4, 4, 0xffffffe0] : [0, -3, 0x7fffffe0]);
  const near = (span: number) =>
    `(${type})(${base}${base > 2 ** 31 ? 'u' : ''} + ${random.chance(60) ? random.between(0, span) : `(int)(${leaf(names)} & ${span})`})`;
  const [low, high, step] = [near(1), near(7), random.between(1, 3)];
  const equal = random.pick(['', '=']);
  const [start, test, next] = random.pick([
    [low, `${i} <${equal} ${high}`, `${i} += ${step}`],
    [high, `${i} >${equal} ${low}`, `${i} -= ${step}`],
    [`${2 ** random.between(0, 3)}`, `${i} > 0`, `${i} >>= 1`],
  ]);
  const jumps = random.pick([[], ['break;'], ['continue;'], ['break;', 'continue;']]);
  const outward = names.jumps.filter((jump) => jump.startsWith('return'));
  const body = block(names, { readable: [...names.readable, i], jumps: [...jumps, ...outward] });
  const declared = `${type} ${i} = ${start};`;
  return random.choose(
    [4, () => `for (${declared} ${test}; ${next}) ${body}`],
    [1, () => braces([`${type} ${i};`, `for (${i} = ${start}; ${test}; ${next}, hash++) ${body}`, `hash ^= ${i};`])],
    [1, () => `for (${declared} ${test} && (${condition(names)}); ${next}) ${body}`],
    [
      jumps.includes('continue;') ? 0 : 1,
      () => braces([declared, `while (${test}) ${braces([body, `${next};`])}`, `hash ^= ${i};`]),
    ],
    [1, () => braces([declared, `do ${body} while (${next}, ${test});`, `hash ^= ${i};`])],
  );
}

function effect(names: Names): string {
  const { state, jumps, helpers, writable } = names;
  const { random } = state;
  const nested = Math.sign(names.depth);
  const cases = () => [0, 1].map((k) => `case ${k}: ${block(names)} ${random.pick(['break;', ''])}`);
  return random.choose(
    [4, () => `hash = hash * 31 + ${value(names, 2)};`],
    [4, () => `${random.pick(writable)} ${random.pick(['=', '=', '^='])} ${value(names, random.between(0, 2))};`],
    [3, () => `values[${index(names)}] += ${value(names, 1)};`],
    [1, () => `*(values + 2 + ${random.between(-2, 5)}) ^= ${value(names, 1)};`],
    [2 * jumps.length, () => `if (${condition(names)}) ${random.pick(jumps)}`],
    [
      helpers.length,
      () => `hash += ${random.pick(helpers)}(${leaf(names)}, ${value(names, 1)}, values, &spare, words);`,
    ],
    [6 * nested, () => loop(names)],
    [2 * nested, () => `if (${condition(names)}) ${block(names)} else ${block(names)}`],
    [nested, () => `switch (${leaf(names)} & 3) ${braces(cases())}`],
  );
}

function statement(names: Names): string {
  const { state } = names;
  const { random } = state;
  if (random.chance(75)) return state.optional(() => effect(names));
  const name = state.localName('v');
  const declaration = `${random.pick(TYPES)} ${name} = ${value(names, random.between(0, 2))};`;
  names.readable.push(name);
  if (random.chance(50)) names.writable.push(name);
  return declaration;
}

/** The statements of a function that has `a`, `b`, `values` and `words`, and leaves its result in `hash`. */
function functionBody(shared: Pick<Names, 'state' | 'helpers' | 'formulas'>, jumps: readonly string[]): string[] {
  const { random } = shared.state;
  const names: Names = { ...shared, readable: ['spare', 'b', 'a'], writable: ['spare', 'b'], jumps, depth: 2 };
  const order = random.list(LENGTH - 1, LENGTH, () => random.between(0, LENGTH - 1));
  return [
    `const int order[${LENGTH}] = {${order.join(', ')}};`,
    'ulong hash = 0, spare = 1;',
    ...random.list(2, 4, () => statement(names)),
    `hash += ${names.writable.map((name) => `(ulong)${name}`).join(' * 3 + ')};`,
  ];
}

/** Adds its helpers to the state's declarations. It writes two hashes for each item, from `totals[first]` on. */
export function loopsBody(state: ProgramState, first: number): string[] {
  const { random } = state;
  const pair = () => `${random.pick(TYPES)} a, ${random.pick(TYPES)} b`;
  const formulas = random.list(1, 2, () => {
    const name = state.globalName('formula');
    const result = `(ulong)a ${random.pick(['*', '+', '^'])} b + ${random.between(0, 99)}`;
    state.declarations.push(`${random.pick(TYPES)} ${name}(${pair()}) { return ${result}; }`);
    return name;
  });
  const helpers: string[] = [];
  for (let left = random.between(1, 2); left > 0; left--) {
    const name = state.globalName('helper');
    const body = functionBody({ state, helpers, formulas }, random.chance(25) ? ['return hash;'] : []);
    const head = `ulong ${name}(${pair()}, uint *values, ulong *out, global const uint *words)`;
    state.declarations.push(`${head} ${braces([...body, '*out ^= spare;', 'return hash;'])}`);
    helpers.push(name);
  }
  return [
    'uint id = get_global_id(0);',
    'global const uint *words = input + id % 32;',
    `uint values[${LENGTH}] = {id, words[0]};`,
    `${random.pick(TYPES)} a = upsample(words[1], words[2]), b = words[3];`,
    ...functionBody({ state, helpers, formulas }, []),
    `hash += ${helpers.at(-1)}(${random.between(0, 7)}, b, values, &spare, words);`,
    `for (int k = 0; k < ${LENGTH}; k++) hash = hash * 31 + values[k] + spare;`,
    `vstore2((uint2)((uint)hash, (uint)(hash >> 32)), id, totals + ${first});`,
  ];
}
