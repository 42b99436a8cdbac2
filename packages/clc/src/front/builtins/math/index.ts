/** The math functions. One text serves `float` and `double`; only the polynomials and constants differ. */
import type { Definition } from '../definition.js';
import { elementaryFunctions } from './elementary.js';
import { errorFunctions } from './error-function.js';
import { exponentialFunctions } from './exponential.js';
import { fmaFunctions } from './fma.js';
import { gammaFunctions } from './gamma.js';
import { hyperbolicFunctions } from './hyperbolic.js';
import { inverseTrigonometricFunctions } from './inverse-trigonometric.js';
import { logarithmFunctions } from './logarithm.js';
import { nativeFunctions } from './native.js';
import { powerFunctions } from './power.js';
import { remainderFunctions } from './remainder.js';
import { representationFunctions } from './representation.js';
import { trigonometricFunctions } from './trigonometric.js';

export const mathFunctions: readonly Definition[] = [
  ...representationFunctions,
  ...elementaryFunctions,
  ...fmaFunctions,
  ...remainderFunctions,
  ...exponentialFunctions,
  ...logarithmFunctions,
  ...powerFunctions,
  ...trigonometricFunctions,
  ...inverseTrigonometricFunctions,
  ...hyperbolicFunctions,
  ...errorFunctions,
  ...gammaFunctions,
  ...nativeFunctions,
];
