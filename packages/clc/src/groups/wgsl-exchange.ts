/**
 * Sub-groups on WGSL's own, which `translator/sub-group-check.ts` has found to be `deviceWidth` items in a row. A
 * narrower sub-group is a part of one of those. `__subgroupAdd` and its kin stand for WGSL's functions.
 */
import type { ScalarType } from '../ir/index.js';
import { type Exchange, laneMask, type Operator, reduceByShuffles, scanByShuffles, totalWords } from './exchange.js';

const REDUCTIONS: Readonly<Record<Operator, string>> = { add: 'Add', min: 'Min', max: 'Max' };

export function wgslExchange(width: number, maxItems: number, deviceWidth: number): Exchange {
  const isWhole = width === deviceWidth;
  const hasFunction = ({ size }: ScalarType) => isWhole && size === 4;
  /** Where the sub-group starts in the device's. */
  const start = isWhole ? '0u' : `(kp_item() & ${deviceWidth - width}u)`;
  const ownVotes = laneMask(width, (select, lane) =>
    isWhole ? `votes${select}` : `(kp_word(votes, (${start} + ${lane}) / 32) >> ${start} % 32) & kp_low_bits(${width})`,
  );
  return {
    width,
    declarations: `local uint kp_total_words[${totalWords(width, maxItems)}];`,
    helpers: {
      ballot: ['uint4', 'int predicate', `uint4 votes = __subgroupBallot((bool)predicate);\nreturn ${ownVotes};`],
      totals: ['local uint *', '', 'return kp_total_words;'],
    },
    // WGSL has no barrier for a sub-group alone.
    barrier: 'barrier(flags);',
    shuffle: (word, lane) => `__subgroupShuffle(${word}, ${start} + ${lane} % ${width}u)`,
    ballot: (predicate) => `kp_ballot(${predicate})`,
    reduce: (operator, type) =>
      hasFunction(type) ? `return __subgroup${REDUCTIONS[operator]}(x);` : reduceByShuffles(width, operator),
    scan: (operator, type) =>
      hasFunction(type) && operator === 'add' ? 'return __subgroupInclusiveAdd(x);' : scanByShuffles(width, operator),
  };
}
