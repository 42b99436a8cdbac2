/**
 * Sub-groups on WGSL's own, which `translator/sub-group-check.ts` has found to be rows of items. A sub-group here is one
 * of those, or a part of one. `__subgroupAdd` and its kin stand for WGSL's functions, and `__subgroupSize` for its value.
 */
import type { SizeRange } from '../front/target.js';
import type { ScalarType } from '../ir/index.js';
import { type Exchange, laneMask, type Operator, reduceByShuffles, scanByShuffles, totalWords } from './exchange.js';

const REDUCTIONS: Readonly<Record<Operator, string>> = { add: 'Add', min: 'Min', max: 'Max' };

export function wgslExchange(width: number, maxItems: number, { min, max }: SizeRange): Exchange {
  const isWhole = width === max;
  const hasFunction = ({ size }: ScalarType) => isWhole && size === 4;
  const ownVotes = laneMask(width, (select, lane) =>
    isWhole ? `votes${select}` : `(kp_word(votes, (start + ${lane}) / 32) >> start % 32) & kp_low_bits(${width})`,
  );
  /** Where the sub-group starts in the device's. */
  const start = `uint start = ${isWhole ? 0 : `kp_item() & (${min === max ? max : '__subgroupSize()'} - ${width})`};`;
  return {
    width,
    declarations: `local uint kp_total_words[${totalWords(width, maxItems)}];`,
    helpers: {
      shuffle: ['uint', 'uint word, uint lane', `${start} return __subgroupShuffle(word, start + lane % ${width});`],
      ballot: [
        'uint4',
        'int predicate',
        `${start} uint4 votes = __subgroupBallot((bool)predicate); return ${ownVotes};`,
      ],
      totals: ['local uint *', '', 'return kp_total_words;'],
    },
    // WGSL has no barrier for a sub-group alone.
    barrier: 'barrier(flags);',
    shuffle: (word, lane) => `kp_shuffle(${word}, ${lane})`,
    ballot: (predicate) => `kp_ballot(${predicate})`,
    reduce: (operator, type) =>
      hasFunction(type) ? `return __subgroup${REDUCTIONS[operator]}(x);` : reduceByShuffles(width, operator),
    scan: (operator, type) =>
      hasFunction(type) && operator === 'add' ? 'return __subgroupInclusiveAdd(x);' : scanByShuffles(width, operator),
  };
}
