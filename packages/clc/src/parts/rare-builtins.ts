/** The built-in functions that few kernels call. */
import { conversionNamed } from '../front/builtins/conversion.js';
import { type Definition, finder } from '../front/builtins/definition.js';
import { halfFunctions } from '../front/builtins/half.js';
import type { LibraryTarget } from '../front/builtins/library.js';
import { correctlyRoundedFunctions } from '../front/builtins/math/correct-rounding.js';
import { errorFunctions } from '../front/builtins/math/error-function.js';
import { gammaFunctions } from '../front/builtins/math/gamma.js';
import { hyperbolicFunctions } from '../front/builtins/math/hyperbolic.js';
import { inverseTrigonometricFunctions } from '../front/builtins/math/inverse-trigonometric.js';
import { remainderFunctions } from '../front/builtins/math/remainder.js';
import { packedDotFunctions } from '../front/builtins/packed-dot.js';
import { shuffleFunctions } from '../front/builtins/shuffle.js';

const findHalf = finder(halfFunctions);
const findOther = finder(() => [
  ...remainderFunctions,
  ...correctlyRoundedFunctions,
  ...inverseTrigonometricFunctions,
  ...hyperbolicFunctions,
  ...errorFunctions,
  ...gammaFunctions,
  ...shuffleFunctions,
  ...packedDotFunctions,
]);

export function findRare(name: string, target: LibraryTarget): readonly Definition[] | undefined {
  return findOther(name) ?? (name.includes('_half') ? findHalf(name) : conversionNamed(name, target));
}
