/** Vector loads and stores, and copies between global and local memory. */
import { vectorLanes } from '../../ir/index.js';
import { type Definition, define, generic, numbers, scalar } from './definition.js';
import { eachLane } from './template.js';

function loadAndStore(lanes: number): Definition[] {
  return [
    define(numbers, [lanes], `T vload${lanes}(uint offset, const S *p)`, () => {
      return `return (T)(${eachLane(lanes, (_, lane) => `p[offset * ${lanes} + ${lane}]`).join(', ')});`;
    }),
    define(numbers, [lanes], `void vstore${lanes}(T data, uint offset, S *p)`, () =>
      eachLane(lanes, (select, lane) => `p[offset * ${lanes} + ${lane}] = data${select};`).join('\n'),
    ),
  ];
}

/** The items of the group share the copy and do it at once, so waiting for its event is just a barrier. */
function groupCopies(pointers: string, assignment: string): Definition[] {
  return [
    generic(
      numbers,
      `uint async_work_group_strided_copy(${pointers}, uint count, uint stride, uint event)`,
      `uint item = get_local_id(0) + get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2));
      uint items = get_local_size(0) * get_local_size(1) * get_local_size(2);
      for (uint i = item; i < count; i += items) ${assignment};
      return event;`,
    ),
    generic(
      numbers,
      `uint async_work_group_copy(${pointers}, uint count, uint event)`,
      'return async_work_group_strided_copy(to, from, count, 1u, event);',
    ),
  ];
}

export const memoryFunctions: readonly Definition[] = [
  ...vectorLanes.flatMap(loadAndStore),
  ...groupCopies('local T *to, const global T *from', 'to[i] = from[i * stride]'),
  ...groupCopies('global T *to, const local T *from', 'to[i * stride] = from[i]'),
  scalar(
    ['uint'],
    'void wait_group_events(int count, generic T *events)',
    'barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);',
  ),
  // A hint, which no target has an instruction for.
  generic(numbers, 'void prefetch(const global T *p, uint count)', ''),
];
