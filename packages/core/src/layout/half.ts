const INFINITY_BITS = 0x7c00;
const NAN_BITS = 0x7e00;
const SIGN_BIT = 0x8000;
const MIN_EXPONENT = -14;
const FRACTION_STEPS = 1024;

/** The bits of the nearest half-precision number, ties to even. Buffers of `half` hold these. */
export function toHalf(value: number): number {
  if (Number.isNaN(value)) return NAN_BITS;
  const sign = value < 0 || Object.is(value, -0) ? SIGN_BIT : 0;
  const magnitude = Math.abs(value);
  if (magnitude >= 2 ** 16) return sign | INFINITY_BITS;
  const exponent = Math.max(31 - Math.clz32(magnitude * 2 ** -MIN_EXPONENT), 0) + MIN_EXPONENT;
  const steps = (magnitude / 2 ** exponent) * FRACTION_STEPS;
  const nearest = Math.round(steps);
  const rounded = nearest - steps === 0.5 ? nearest & ~1 : nearest;
  // A fraction that rounds up to 2 carries into the exponent, and past the largest number into infinity.
  return sign | ((exponent - MIN_EXPONENT) * FRACTION_STEPS + rounded);
}

/** The number that a half's bits stand for. */
export function fromHalf(bits: number): number {
  const sign = bits & SIGN_BIT ? -1 : 1;
  const exponent = (bits & INFINITY_BITS) / FRACTION_STEPS;
  const fraction = (bits % FRACTION_STEPS) / FRACTION_STEPS;
  if (exponent === 31) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return exponent === 0 ? sign * fraction * 2 ** MIN_EXPONENT : sign * (1 + fraction) * 2 ** (exponent - 15);
}
