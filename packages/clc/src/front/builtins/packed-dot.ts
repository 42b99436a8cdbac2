/** The dot products of four bytes in a `uint`, from cl_khr_integer_dot_product. Kernels for quantised models use them. */
import { type Definition, scalar } from './definition.js';

/** `sign` is `s` or `u`. */
function bytesOf(name: string, sign: string): string {
  return `convert_int4(as_${sign === 's' ? 'char4' : 'uchar4'}(${name}))`;
}

export const packedDotFunctions: readonly Definition[] = ['uu', 'ss', 'us', 'su'].flatMap((signs) => {
  const result = signs === 'uu' ? 'uint' : 'int';
  const name = `4x8packed_${signs}_${result}`;
  return [
    scalar(
      [result],
      `T dot_${name}(uint a, uint b)`,
      `int4 products = ${bytesOf('a', signs[0])} * ${bytesOf('b', signs[1])};
      return products.x + products.y + products.z + products.w;`,
    ),
    scalar([result], `T dot_acc_sat_${name}(uint a, uint b, T sum)`, `return add_sat(dot_${name}(a, b), sum);`),
  ];
});
