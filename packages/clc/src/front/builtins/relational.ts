/** The relational functions. They find NaN by its bits, which holds even where the operators assume there is none. */
import { lanesOf } from '../../ir/index.js';
import { type Definition, floats, generic, numbers, signedIntegers } from './definition.js';
import { eachLane } from './template.js';

const orderedComparisons = {
  isequal: '==',
  isgreater: '>',
  isgreaterequal: '>=',
  isless: '<',
  islessequal: '<=',
  islessgreater: '!=',
};

function signTest(name: string, operator: string): Definition {
  return generic(signedIntegers, `int ${name}(T x)`, (type) => {
    return `return (${eachLane(lanesOf(type), (lane) => `x${lane}`).join(operator)}) < 0;`;
  });
}

export const relationalFunctions: readonly Definition[] = [
  ...Object.entries(orderedComparisons).map(([name, operator]) =>
    generic(floats, `Truth ${name}(T x, T y)`, `return isordered(x, y) && x ${operator} y;`),
  ),
  generic(floats, 'Truth isnotequal(T x, T y)', 'return !isequal(x, y);'),
  generic(floats, 'Truth isordered(T x, T y)', 'return !isunordered(x, y);'),
  generic(floats, 'Truth isunordered(T x, T y)', 'return max(__magnitude(x), __magnitude(y)) > INFINITY_BITS;'),

  generic(floats, 'Truth isfinite(T x)', 'return __magnitude(x) < INFINITY_BITS;'),
  generic(floats, 'Truth isinf(T x)', 'return __magnitude(x) == INFINITY_BITS;'),
  generic(floats, 'Truth isnan(T x)', 'return __magnitude(x) > INFINITY_BITS;'),
  generic(floats, 'Truth isnormal(T x)', 'return isfinite(x) && __magnitude(x) >= LEAST_NORMAL_BITS;'),
  generic(floats, 'Truth signbit(T x)', 'return as_I(x) < 0;'),

  signTest('any', ' | '),
  signTest('all', ' & '),

  generic(
    numbers,
    'T bitselect(T x, T y, T mask)',
    `U bits = (as_U(x) & ~as_U(mask)) | (as_U(y) & as_U(mask));
    return as_T(bits);`,
  ),
  generic(numbers, 'T select(T x, T y, I mask)', 'return mask ? y : x;'),
  generic(numbers, 'T select(T x, T y, U mask)', 'return as_I(mask) ? y : x;'),
];
