/** `shuffle` and `shuffle2`: the lanes of the inputs go into an array, which the mask indexes. */
import { lanesOf } from '../../ir/index.js';
import { type Definition, define, numbers } from './definition.js';
import { eachLane } from './template.js';

const widths = [2, 4, 8, 16];

function shuffle(name: string, inputs: readonly string[], lanes: number): Definition {
  const parameters = inputs.map((input) => `T ${input}`).join(', ');
  return define(numbers, widths, `S${lanes} ${name}(${parameters}, U${lanes} mask)`, (type) => {
    const pool = inputs.flatMap((input) => eachLane(lanesOf(type), (lane) => input + lane));
    const picks = eachLane(lanes, (lane) => `pool[(uint)mask${lane} & ${pool.length - 1}]`);
    return `S pool[] = {${pool.join(', ')}};
      return (S${lanes})(${picks.join(', ')});`;
  });
}

export const shuffleFunctions: readonly Definition[] = widths.flatMap((lanes) => [
  shuffle('shuffle', ['x'], lanes),
  shuffle('shuffle2', ['x', 'y'], lanes),
]);
