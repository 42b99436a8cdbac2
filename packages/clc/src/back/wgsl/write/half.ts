/** Constants and bit casts of WGSL's `f16`, which has no integer of its own size. */
import { reinterpret } from '../../../ir/data.js';
import { type Constant, elementOf, lanesOf, type NumericType, scalars, vectorOf } from '../../../ir/index.js';
import type { Arithmetic } from './arithmetic.js';
import { builtin, type Code, call, literal } from './code.js';
import type { Support } from './support.js';
import { numericName } from './types.js';

const LEAST_NORMAL = 2 ** -14;

export class HalfWriter {
  constructor(
    private readonly arithmetic: Arithmetic,
    private readonly support: Support,
  ) {}

  constant(node: Constant): Code {
    const value = Number(node.value);
    if (Object.is(value, 0) || (Number.isFinite(value) && Math.abs(value) >= LEAST_NORMAL)) return literal(`${value}h`);
    return this.bitcast(literal(`${reinterpret(node, scalars.ushort)}u`), scalars.ushort, scalars.half);
  }

  /** One type is of halves. The other has as many 16-bit integers, or half as many 32-bit numbers. */
  bitcast(operand: Code, from: NumericType, to: NumericType): Code {
    const { arithmetic } = this;
    const lanes = lanesOf(from);
    if (lanes !== lanesOf(to)) return builtin(`bitcast<${numericName(to)}>`, arithmetic.atRunTime(operand, from));
    const bits = vectorOf(scalars.ushort, lanes);
    if (elementOf(to) === scalars.half) {
      return this.#lanewise('from_bits', from, to, operand, (lane) => `bitcast<vec2h>(${lane}).x`);
    }
    const unsigned = this.#lanewise('bits_of', from, bits, operand, (lane) => `bitcast<u32>(vec2h(${lane}, 0h))`);
    return arithmetic.convert(unsigned, bits, to);
  }

  #lanewise(name: string, from: NumericType, to: NumericType, operand: Code, write: (lane: string) => string): Code {
    const lanes = from.kind === 'scalar' ? ['a'] : [...'xyzw'.slice(0, from.lanes)].map((letter) => `a.${letter}`);
    const result = numericName(to);
    const source = `(a: ${numericName(from)}) -> ${result} {\n  return ${result}(${lanes.map(write).join(', ')});\n}`;
    return call(this.support.define(`${name}_${from.name}`, source), operand);
  }
}
