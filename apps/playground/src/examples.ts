import clouds from '../examples/clouds.cl?raw';
import debugging from '../examples/debugging.cl?raw';
import julia from '../examples/julia.cl?raw';
import lens from '../examples/lens.cl?raw';
import life from '../examples/life.cl?raw';
import metaballs from '../examples/metaballs.cl?raw';
import race from '../examples/race.cl?raw';
import smear from '../examples/smear.cl?raw';

/** Sources by title. */
export const EXAMPLES: ReadonlyMap<string, string> = new Map([
  ['Julia set', julia],
  ['Metaballs', metaballs],
  ['Ink clouds', clouds],
  ['Game of Life', life],
  ['Photo lens', lens],
  ['Wet paint', smear],
  ['Find the bug', debugging],
  ['Find the race', race],
]);
