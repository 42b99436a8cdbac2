/**
 * Sub-groups on NVIDIA's OpenCL driver, which has none but takes inline PTX, NVIDIA's assembly language. The GPU runs
 * **warps** of 32 items in a row, and a narrower sub-group is a part of a warp.
 */
import { type Exchange, reduceByShuffles, scanByShuffles, totalWords } from './exchange.js';

export const WARP = 32;

export function ptxExchange(width: number, maxItems: number): Exchange {
  const start = width === WARP ? '0' : `(kp_item() & ${WARP - width})`;
  const ownBits = `${2 ** width - 1}u`;
  const members = `${ownBits} << ${start}`;
  // An instruction waits for the lanes that it is told of, which must not include any that have taken another branch.
  const lanes = (together: boolean) => (together ? members : `kp_running() & ${members}`);
  // It tells the instruction how the warp is divided, and which is its last lane.
  const division = ((WARP - width) << 8) | (WARP - 1);
  return {
    width,
    declarations: '',
    helpers: {
      running: ['uint', '', 'uint lanes;\n__asm__ volatile("activemask.b32 %0;" : "=r"(lanes));\nreturn lanes;'],
      shuffle: [
        'uint',
        'uint word, uint lane, uint lanes',
        `__asm__ volatile("shfl.sync.idx.b32 %0, %0, %1, ${division}, %2;" : "+r"(word) : "r"(lane), "r"(lanes));
        return word;`,
      ],
      ballot: [
        'uint4',
        'int predicate, uint lanes',
        `uint votes;
        __asm__ volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }"
          : "=r"(votes) : "r"(predicate), "r"(lanes));
        return (uint4)(votes >> ${start} & ${ownBits}, 0u, 0u, 0u);`,
      ],
      // OpenCL C lets only a kernel declare local memory.
      totals: [
        'local uint *',
        '',
        `uint address;
        __asm__ volatile("{ .shared .b32 totals[${totalWords(width, maxItems)}]; mov.u32 %0, totals; }" : "=r"(address));
        return (local uint *)(size_t)address;`,
      ],
    },
    barrier: `__asm__ volatile("bar.warp.sync %0;" : : "r"(${members}) : "memory");`,
    shuffle: (word, lane, together) => `kp_shuffle(${word}, ${lane}, ${lanes(together)})`,
    ballot: (predicate, together) => `kp_ballot(${predicate}, ${lanes(together)})`,
    reduce: (operator) => reduceByShuffles(width, operator),
    scan: (operator) => scanByShuffles(width, operator),
  };
}
