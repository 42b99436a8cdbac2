/**
 * The built-in functions of OpenCL C 1.2, written in OpenCL C over the IR's few intrinsics and shared by both back ends.
 *
 * The floating-point code has to survive a shader compiler, which may assume that nothing is NaN or infinite, flush
 * subnormals, reorder sums, fuse or not, and divide a few ulp off. So it classifies values by their bits, keeps
 * quotients out of the leading term where it can, and marks with `__fence` each result that must be rounded as written.
 *
 * One text serves `float` and `double`; only the polynomials and constants differ.
 */
import { loadPart } from '../../parts/load.js';
import { commonFunctions } from './common.js';
import { type Definition, finder, overloadsOf } from './definition.js';
import { geometricFunctions } from './geometric.js';
import type { Library, LibraryTarget, Overload } from './library.js';
import { elementaryFunctions } from './math/elementary.js';
import { representationFunctions } from './math/representation.js';
import { memoryFunctions } from './memory.js';
import { relationalFunctions } from './relational.js';

const findBasic = finder(() => [
  ...representationFunctions,
  ...elementaryFunctions,
  ...commonFunctions,
  ...geometricFunctions,
  ...relationalFunctions,
  ...memoryFunctions,
]);

function definitionsOf(name: string, target: LibraryTarget): readonly Definition[] | undefined {
  if (name.startsWith('__f64_')) return loadPart('software-double').findDoubleRoutine(name);
  if (/^__f16_|^convert_half/.test(name)) return loadPart('half').findHalfFunction(name);
  if (name.endsWith('_half_pixel')) return loadPart('images').findHalfPixelFunction(name);
  return findBasic(name) ?? loadPart('math').findMath(name) ?? loadPart('rare-builtins').findRare(name, target);
}

/** The OpenCL C built-in functions. */
export const library: Library = (name, target) =>
  definitionsOf(name, target)?.flatMap((each) => overloadsOf(each, target));

/** The forms of a function for `half`, which are derived from those for `float`. */
export function halfOverloads(name: string, target: LibraryTarget): Overload[] {
  const forms = loadPart('half').halfFormsOf(name, definitionsOf(name, target) ?? []);
  return forms.flatMap((each) => overloadsOf(each, target));
}
