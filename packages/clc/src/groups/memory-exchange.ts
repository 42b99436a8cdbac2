/**
 * Sub-groups for a device that has none: items leave their values in local memory, between barriers of the whole
 * work-group. `transform/barriers` later brings every item to those barriers, wherever only some make the call.
 */
import type { ScalarType } from '../ir/index.js';
import {
  BARRIER,
  type Exchange,
  fromWords,
  laneMask,
  type Operator,
  perWord,
  totalWords,
  toWords,
} from './exchange.js';

const PLACE = 'uint item = kp_item(), first = item - kp_get_sub_group_local_id(), size = kp_get_sub_group_size();';

/** The first lane scans its sub-group's values where they lie, and each lane then reads the one at `wanted`. */
function scanInPlace(operator: Operator, type: ScalarType, wanted: string): string {
  const cells = (index: string) => [`kp_low_words[${index}]`, `kp_high_words[${index}]`];
  const store = (index: string) =>
    toWords(type, 'x')
      .map((word, i) => `${cells(index)[i]} = ${word};`)
      .join(' ');
  return `${PLACE}
    ${store('item')}
    ${BARRIER}
    if (item == first) {
      for (uint i = first + 1; i < first + size; i++) {
        x = kp_${operator}(x, ${fromWords(type, cells('i'))});
        ${store('i')}
      }
    }
    ${BARRIER}
    x = ${fromWords(type, cells(wanted))};
    ${BARRIER}
    return x;`;
}

/** `maxItems` is the most that a work-group can have. */
export function memoryExchange(width: number, maxItems: number): Exchange {
  const shuffle = `${PLACE}
    kp_low_words[item] = word;
    ${BARRIER}
    word = kp_low_words[lane < size ? first + lane : item];
    ${BARRIER}
    return word;`;
  // A mask's word lies at the first of its 32 lanes. Every running item clears them all, since any may be the only one.
  const ballot = `${PLACE}
    ${perWord(width, (_, lane) => `if (${lane} < size) kp_low_words[first + ${lane}] = 0;`).join('\n')}
    ${BARRIER}
    if (predicate) atomic_or(&kp_low_words[first + (item - first) / 32 * 32], 1u << (item - first) % 32);
    ${BARRIER}
    uint4 votes = ${laneMask(width, (_, lane) => `${lane} < size ? kp_low_words[first + ${lane}] : 0u`)};
    ${BARRIER}
    return votes;`;
  const anyInGroup = `kp_vote = 0;
    ${BARRIER}
    if (vote) kp_vote = 1;
    ${BARRIER}
    vote = kp_vote != 0;
    ${BARRIER}
    return vote;`;
  return {
    width,
    declarations: `local uint kp_low_words[${maxItems}], kp_high_words[${maxItems}], kp_vote;
      local uint kp_total_words[${totalWords(width, maxItems)}];`,
    helpers: {
      shuffle: ['uint', 'uint word, uint lane', shuffle],
      ballot: ['uint4', 'int predicate', ballot],
      totals: ['local uint *', '', 'return kp_total_words;'],
      any_in_group: ['bool', 'bool vote', anyInGroup],
    },
    barrier: 'barrier(flags);',
    shuffle: (word, lane) => `kp_shuffle(${word}, ${lane})`,
    ballot: (predicate) => `kp_ballot(${predicate})`,
    reduce: (operator, type) => scanInPlace(operator, type, 'first + size - 1'),
    scan: (operator, type) => scanInPlace(operator, type, 'item'),
  };
}
