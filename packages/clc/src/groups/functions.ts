/**
 * The sub-group and work-group functions, written in OpenCL C over the few things that an `Exchange` supplies.
 *
 * A sub-group is `width` work-items in a row, counted by their linear id in the work-group; the last may have fewer. A
 * **lane** is an item's place in its sub-group. Every function has `kp_` before its name here, and `T` is its value's type.
 */

import { eachLane, integerLiteral, rangeOf } from '../front/builtins/template.js';
import { elementOf, type NumericType, type ScalarType } from '../ir/index.js';
import { BARRIER, type Exchange, fromWords, laneMask, OPERATORS, type Operator, perWord, toWords } from './exchange.js';

export interface GroupFunction {
  /** `T`, `void` or a type's name. */
  readonly result: string;
  /** The parameters as C declares them, with a comma and a space between them. */
  readonly parameters: string;
  /** Whether `T` may be a vector. */
  readonly takesVectors?: boolean;
  /** It depends on its arguments and the item's place alone, so it needs no other item. */
  readonly isPure?: boolean;
  /** The extension that has it. Absent for those of OpenCL C itself, and for the library's helpers. */
  readonly extension?: string;
  body(exchange: Exchange, type: NumericType): string;
}

type Functions = Record<string, GroupFunction>;

function pure(
  result: string,
  parameters: string,
  value: (exchange: Exchange, type: NumericType) => string,
): GroupFunction {
  return { result, parameters, isPure: true, body: (exchange, type) => `return ${value(exchange, type)};` };
}

function collective(result: string, parameters: string, body: string | GroupFunction['body']): GroupFunction {
  return { result, parameters, body: typeof body === 'string' ? () => body : body };
}

function inExtension(extension: string, functions: Functions): Functions {
  return Object.fromEntries(Object.entries(functions).map(([name, each]) => [name, { ...each, extension }]));
}

function forOperators(functions: (operator: Operator) => Functions): Functions {
  return Object.assign({}, ...OPERATORS.map(functions));
}

/** The value of `x` in the lane that `source` names. With `together`, the whole sub-group makes the call. */
function readFrom(parameter: string, source: (width: number) => string, together = false): GroupFunction {
  const body = (exchange: Exchange, type: NumericType): string => {
    const element = elementOf(type);
    const lanes = eachLane(type.kind === 'vector' ? type.lanes : 1, (select) => {
      const words = toWords(element, `x${select}`).map((word) => exchange.shuffle(word, 'source', together));
      return `x${select} = ${fromWords(element, words)};`;
    });
    return `uint source = ${source(exchange.width)};\n${lanes.join('\n')}\nreturn x;`;
  };
  return { result: 'T', parameters: `T x, uint ${parameter}`, takesVectors: true, body };
}

function identity(operator: Operator, type: ScalarType): string {
  if (operator === 'add') return '(T)0';
  if (type.family === 'float') return operator === 'min' ? '(T)INFINITY' : '(T)-INFINITY';
  return integerLiteral(type, rangeOf(type)[operator === 'min' ? 1 : 0]);
}

function combination(operator: Operator, { family, size }: ScalarType): string {
  if (operator === 'add') return 'a + b';
  if (family !== 'float') return `${operator}(a, b)`;
  return size === 2 ? `(T)f${operator}((float)a, (float)b)` : `f${operator}(a, b)`;
}

const LANE = 'kp_get_sub_group_local_id()';

/** Each sub-group leaves its total in local memory, and each item combines the first `count` of those. */
function acrossSubGroups(operator: Operator, count: string, result: string): GroupFunction {
  return collective('T', 'T x', (_, type) => {
    const element = elementOf(type);
    const words = toWords(element, 'inclusive');
    const cell = (index: string, word: number) => `totals[${index} * ${words.length} + ${word}]`;
    const total = fromWords(
      element,
      words.map((_, word) => cell('i', word)),
    );
    return `local uint *totals = kp_totals();
      T inclusive = kp_sub_group_scan_inclusive_${operator}(x);
      if (${LANE} == kp_get_sub_group_size() - 1) {
        ${words.map((value, word) => `${cell('kp_get_sub_group_id()', word)} = ${value};`).join('\n')}
      }
      ${BARRIER}
      T earlier = ${identity(operator, element)};
      for (uint i = 0; i < ${count}; i++) earlier = kp_${operator}(earlier, ${total});
      ${BARRIER}
      ${result}`;
  });
}

const helpers = (): Functions => ({
  item: pure(
    'uint',
    '',
    () => 'get_local_id(0) + get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2))',
  ),
  items: pure('uint', '', () => 'get_local_size(0) * get_local_size(1) * get_local_size(2)'),
  /** A word with its lowest `count` bits set, for any count. */
  low_bits: pure('uint', 'int count', () => 'count >= 32 ? ~0u : (1u << max(count, 0)) - 1'),
  lanes_below: pure('uint4', 'uint lane', ({ width }) =>
    laneMask(width, (_, first) => `kp_low_bits((int)lane - ${first})`),
  ),
  count_below: pure('uint', 'uint4 mask, uint lane', ({ width }) =>
    perWord(width, (select, first) => `popcount(mask${select} & kp_low_bits((int)lane - ${first}))`).join(' + '),
  ),
  word: pure('uint', 'uint4 mask, uint i', () => 'i < 2 ? (i == 0 ? mask.x : mask.y) : (i == 2 ? mask.z : mask.w)'),
  ...forOperators((operator) => ({
    [operator]: pure('T', 'T a, T b', (_, type) => combination(operator, elementOf(type))),
  })),
});

/** `all` and `any`, over the items that make the call. */
function votes(prefix: string, together: boolean): Functions {
  const vote = (predicate: string, comparison: string) =>
    collective('int', 'int predicate', (exchange) => {
      return `uint4 votes = ${exchange.ballot(predicate, together)};
        return (${perWord(exchange.width, (select) => `votes${select}`).join(' | ')}) ${comparison} 0;`;
    });
  return { [`${prefix}_all`]: vote('!predicate', '=='), [`${prefix}_any`]: vote('predicate', '!=') };
}

const base = () =>
  inExtension('cl_khr_subgroups', {
    get_max_sub_group_size: pure('uint', '', ({ width }) => `${width}`),
    get_sub_group_id: pure('uint', '', ({ width }) => `kp_item() / ${width}`),
    get_sub_group_local_id: pure('uint', '', ({ width }) => `kp_item() % ${width}`),
    get_num_sub_groups: pure('uint', '', ({ width }) => `(kp_items() + ${width - 1}) / ${width}`),
    get_enqueued_num_sub_groups: pure('uint', '', () => 'kp_get_num_sub_groups()'),
    // The first test has a known answer where the group's size is a constant.
    get_sub_group_size: pure('uint', '', ({ width }) => {
      return `kp_items() % ${width} == 0 ? ${width}u : min(${width}u, kp_items() - kp_get_sub_group_id() * ${width})`;
    }),
    sub_group_barrier: collective('void', 'uint flags', (exchange) => exchange.barrier),
    ...votes('sub_group', true),
    sub_group_broadcast: readFrom('lane', () => 'lane', true),
    ...forOperators((operator) => ({
      [`sub_group_reduce_${operator}`]: collective('T', 'T x', (exchange, type) =>
        exchange.reduce(operator, elementOf(type)),
      ),
      [`sub_group_scan_inclusive_${operator}`]: collective('T', 'T x', (exchange, type) =>
        exchange.scan(operator, elementOf(type)),
      ),
      [`sub_group_scan_exclusive_${operator}`]: collective('T', 'T x', (_, type) => {
        return `T before = kp_sub_group_broadcast(kp_sub_group_scan_inclusive_${operator}(x), max(${LANE}, 1u) - 1);
        return ${LANE} == 0 ? ${identity(operator, elementOf(type))} : before;`;
      }),
    })),
  });

const shuffles = (): Functions => ({
  ...inExtension('cl_khr_subgroup_shuffle', {
    sub_group_shuffle: readFrom('lane', () => 'lane'),
    sub_group_shuffle_xor: readFrom('mask', () => `${LANE} ^ mask`),
  }),
  ...inExtension('cl_khr_subgroup_shuffle_relative', {
    sub_group_shuffle_up: readFrom('delta', () => `${LANE} - (delta <= ${LANE} ? delta : 0)`),
    sub_group_shuffle_down: readFrom(
      'delta',
      () => `${LANE} + (delta < kp_get_sub_group_size() - ${LANE} ? delta : 0)`,
    ),
  }),
});

/** The lanes from `first` up to but not including `end`. */
function laneRange(first: string, end?: string): GroupFunction {
  return pure('uint4', '', ({ width }) => `kp_lanes_below(${end ?? width}) & ~kp_lanes_below(${first})`);
}

/** The first or the last lane whose bit is set. */
function findLane(which: 'first' | 'last'): GroupFunction {
  return pure('uint', 'uint4 mask', ({ width }) => {
    const choices = perWord(width, (select, first) => {
      const word = `(mask${select} & kp_low_bits(${width - first}))`;
      return `${word} != 0 ? ${first + 31} - clz(${which === 'first' ? `${word} & (0u - ${word})` : word}) : `;
    });
    return `${(which === 'first' ? choices : choices.reverse()).join('')}~0u`;
  });
}

const ballots = () =>
  inExtension('cl_khr_subgroup_ballot', {
    sub_group_ballot: collective(
      'uint4',
      'int predicate',
      (exchange) => `return ${exchange.ballot('predicate', false)};`,
    ),
    sub_group_non_uniform_broadcast: readFrom('lane', () => 'lane'),
    sub_group_broadcast_first: collective(
      'T',
      'T x',
      'return kp_sub_group_shuffle(x, kp_sub_group_ballot_find_lsb(kp_sub_group_ballot(1)));',
    ),
    sub_group_inverse_ballot: pure('int', 'uint4 mask', () => `kp_sub_group_ballot_bit_extract(mask, ${LANE})`),
    sub_group_ballot_bit_extract: pure(
      'int',
      'uint4 mask, uint lane',
      () => '(kp_word(mask, lane / 32) >> lane % 32) & 1',
    ),
    sub_group_ballot_bit_count: pure('uint', 'uint4 mask', ({ width }) => `kp_count_below(mask, ${width})`),
    sub_group_ballot_inclusive_scan: pure('uint', 'uint4 mask', () => `kp_count_below(mask, ${LANE} + 1)`),
    sub_group_ballot_exclusive_scan: pure('uint', 'uint4 mask', () => `kp_count_below(mask, ${LANE})`),
    sub_group_ballot_find_lsb: findLane('first'),
    sub_group_ballot_find_msb: findLane('last'),
    get_sub_group_eq_mask: laneRange(LANE, `${LANE} + 1`),
    get_sub_group_ge_mask: laneRange(LANE),
    get_sub_group_gt_mask: laneRange(`${LANE} + 1`),
    get_sub_group_le_mask: laneRange('0', `${LANE} + 1`),
    get_sub_group_lt_mask: laneRange('0', LANE),
  });

const nonUniformVotes = () =>
  inExtension('cl_khr_subgroup_non_uniform_vote', {
    sub_group_elect: collective('int', '', `return kp_sub_group_ballot_find_lsb(kp_sub_group_ballot(1)) == ${LANE};`),
    ...votes('sub_group_non_uniform', false),
    sub_group_non_uniform_all_equal: collective(
      'int',
      'T x',
      'return kp_sub_group_non_uniform_all(x == kp_sub_group_broadcast_first(x));',
    ),
  });

const workGroups = (): Functions => ({
  work_group_all: collective('int', 'int predicate', 'return kp_work_group_reduce_min((int)(predicate != 0));'),
  work_group_any: collective('int', 'int predicate', 'return kp_work_group_reduce_max((int)(predicate != 0));'),
  /** `item` is the linear id. */
  work_group_broadcast: collective('T', 'T x, uint item', (_, type) => {
    const words = toWords(elementOf(type), 'x');
    return `local uint *totals = kp_totals();
      if (kp_item() == item) { ${words.map((word, i) => `totals[${i}] = ${word};`).join(' ')} }
      ${BARRIER}
      x = ${fromWords(
        elementOf(type),
        words.map((_, i) => `totals[${i}]`),
      )};
      ${BARRIER}
      return x;`;
  }),
  ...forOperators((operator) => ({
    [`work_group_reduce_${operator}`]: acrossSubGroups(operator, 'kp_get_num_sub_groups()', 'return earlier;'),
    [`work_group_scan_inclusive_${operator}`]: acrossSubGroups(
      operator,
      'kp_get_sub_group_id()',
      `return kp_${operator}(earlier, inclusive);`,
    ),
    [`work_group_scan_exclusive_${operator}`]: acrossSubGroups(
      operator,
      'kp_get_sub_group_id()',
      `T before = kp_sub_group_broadcast(inclusive, max(${LANE}, 1u) - 1);
      return ${LANE} == 0 ? earlier : kp_${operator}(earlier, before);`,
    ),
  })),
});

/** The table is made at the first search, which most programs never make. */
function finder(list: () => Functions): (name: string) => GroupFunction | undefined {
  let byName: Map<string, GroupFunction> | undefined;
  return (name) => {
    byName ??= new Map(Object.entries(list()));
    return byName.get(name);
  };
}

/** One of those that programs call. */
export const findGroupFunction = finder(() => ({
  ...base(),
  ...shuffles(),
  ...ballots(),
  ...nonUniformVotes(),
  ...workGroups(),
}));

export const findGroupHelper = finder(helpers);
