/** The math functions that many kernels call and that take more than a few operations, and the integer functions. */
import { finder } from '../front/builtins/definition.js';
import { integerFunctions } from '../front/builtins/integer.js';
import { exponentialFunctions } from '../front/builtins/math/exponential.js';
import { fmaFunctions } from '../front/builtins/math/fma.js';
import { logarithmFunctions } from '../front/builtins/math/logarithm.js';
import { nativeFunctions } from '../front/builtins/math/native.js';
import { powerFunctions } from '../front/builtins/math/power.js';
import { trigonometricFunctions } from '../front/builtins/math/trigonometric.js';
import { wordPairFunctions } from '../front/builtins/math/word-pairs.js';

export const findMath = finder(() => [
  ...integerFunctions,
  ...fmaFunctions,
  ...wordPairFunctions,
  ...exponentialFunctions,
  ...logarithmFunctions,
  ...powerFunctions,
  ...trigonometricFunctions,
  ...nativeFunctions,
]);
