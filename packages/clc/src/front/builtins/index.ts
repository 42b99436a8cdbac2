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

const definitionsByName = new Map<string, Definition[]>();

for (const definition of [
  ...integerFunctions,
  ...mathFunctions,
  ...commonFunctions,
  ...geometricFunctions,
  ...relationalFunctions,
  ...memoryFunctions,
  ...halfFunctions,
  ...shuffleFunctions,
]) {
  const name = nameOf(definition);
  definitionsByName.set(name, [...(definitionsByName.get(name) ?? []), definition]);
}

/** The OpenCL C built-in functions. */
export const library: Library = (name, target) =>
  (definitionsByName.get(name) ?? conversionNamed(name, target))?.flatMap((each) => overloadsOf(each, target));
