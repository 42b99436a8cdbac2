/** The `native_` and `half_` functions. They call the precise ones, unless a writer has quicker instructions. */
import { type Definition, generic } from '../definition.js';

const UNARY = ['cos', 'exp', 'exp2', 'exp10', 'log', 'log2', 'log10', 'rsqrt', 'sin', 'sqrt', 'tan'];

export const nativeFunctions: readonly Definition[] = ['native', 'half'].flatMap((prefix) => [
  ...UNARY.map((name) => generic(['float'], `T ${prefix}_${name}(T x)`, `return ${name}(x);`)),
  generic(['float'], `T ${prefix}_powr(T x, T y)`, 'return powr(x, y);'),
  generic(['float'], `T ${prefix}_divide(T x, T y)`, 'return x / y;'),
  generic(['float'], `T ${prefix}_recip(T x)`, 'return 1 / x;'),
]);
