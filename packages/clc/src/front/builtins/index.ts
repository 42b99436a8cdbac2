/**
 * The built-in functions of OpenCL C 1.2, written in OpenCL C over the IR's few intrinsics and shared by both back ends.
 *
 * The floating-point code has to survive a shader compiler, which may assume that nothing is NaN or infinite, flush
 * subnormals, reorder sums, fuse or not, and divide a few ulp off. So it classifies values by their bits, keeps
 * quotients out of the leading term where it can, and marks with `__fence` each result that must be rounded as written.
 */
import { commonFunctions } from './common.js';
import { conversionNamed } from './conversion.js';
import { type Definition, nameOf, overloadsOf } from './definition.js';
import { geometricFunctions } from './geometric.js';
import { halfFunctions } from './half.js';
import { integerFunctions } from './integer.js';
import type { Library } from './library.js';
import { mathFunctions } from './math/index.js';
import { memoryFunctions } from './memory.js';
import { relationalFunctions } from './relational.js';
import { shuffleFunctions } from './shuffle.js';

/** Finds definitions by name. They are listed at the first search, which many programs never make. */
function finder(list: () => readonly Definition[]): (name: string) => Definition[] | undefined {
  const byName = new Map<string, Definition[]>();
  return (wanted) => {
    if (byName.size === 0) {
      for (const definition of list()) {
        const name = nameOf(definition);
        byName.set(name, (byName.get(name) ?? []).concat(definition));
      }
    }
    return byName.get(wanted);
  };
}

const findHalf = finder(halfFunctions);
const findOther = finder(() => [
  ...integerFunctions,
  ...mathFunctions,
  ...commonFunctions,
  ...geometricFunctions,
  ...relationalFunctions,
  ...memoryFunctions,
  ...shuffleFunctions,
]);

/** The OpenCL C built-in functions. */
export const library: Library = (name, target) => {
  const definitions = findOther(name) ?? (name.includes('_half') ? findHalf(name) : conversionNamed(name, target));
  return definitions?.flatMap((each) => overloadsOf(each, target));
};
