/** The WGSL functions for 64-bit integers. Each such integer is a `vec2u`, low word first. */
export const LONG_FUNCTIONS = {
  add64: `(a: vec2u, b: vec2u) -> vec2u {
  let low = a.x + b.x;
  return vec2u(low, a.y + b.y + u32(low < a.x));
}`,
  subtract64: `(a: vec2u, b: vec2u) -> vec2u {
  return vec2u(a.x - b.x, a.y - b.y - u32(a.x < b.x));
}`,
  multiply64: `(a: vec2u, b: vec2u) -> vec2u {
  let low = (a.x & 0xffffu) * (b.x & 0xffffu);
  let left = (a.x >> 16u) * (b.x & 0xffffu) + (low >> 16u);
  let right = (a.x & 0xffffu) * (b.x >> 16u) + (left & 0xffffu);
  let high = (a.x >> 16u) * (b.x >> 16u) + (left >> 16u) + (right >> 16u);
  return vec2u(a.x * b.x, high + a.x * b.y + a.y * b.x);
}`,
  // Products with a constant whose low word, or else its negative, has halves that add up to 2^16 at most. The middle
  // digits then fit in a word, and the low word shows what is carried into them. The first works on complements,
  // since the complement that it ends with costs nothing before a bitwise operator, as in hashes and generators.
  multiply_by_small: `(a: vec2u, b: vec2u) -> vec2u {
  let low = a.x * b.x;
  let top = 0u - (b.x >> 16u);
  let not_middle = (a.x >> 16u) * ((b.x & 0xffff0000u) - (b.x & 0xffffu)) + (a.x * top - 0x10000u) + (low >> 16u);
  let high = ~(((not_middle >> 16u) | 0xffff0000u) + (a.x >> 16u) * top);
  return vec2u(low, high + a.x * b.y + a.y * b.x);
}`,
  multiply_by_large: `(a: vec2u, b: vec2u) -> vec2u {
  let low = a.x * b.x;
  let c = 0u - b.x;
  let middle = (a.x >> 16u) * ((c & 0xffffu) - (c & 0xffff0000u)) + a.x * (c >> 16u) + 0xffffu;
  let high = a.x - (a.x >> 16u) * (c >> 16u) - ((middle + (low >> 16u)) >> 16u);
  return vec2u(low, high + a.x * b.y + a.y * b.x);
}`,
  // By words, since SwiftShader may get a comparison of constant vectors wrong.
  equal64: `(a: vec2u, b: vec2u) -> bool {
  return ((a.x ^ b.x) | (a.y ^ b.y)) == 0u;
}`,
  less_u64: `(a: vec2u, b: vec2u) -> bool {
  return (a.y < b.y) | ((a.y == b.y) & (a.x < b.x));
}`,
  less_i64: `(a: vec2u, b: vec2u) -> bool {
  return (i32(a.y) < i32(b.y)) | ((a.y == b.y) & (a.x < b.x));
}`,
  shift_left64: `(a: vec2u, count: u32) -> vec2u {
  let n = count & 31u;
  let low = a.x << n;
  return select(vec2u(low, (a.y << n) | ((a.x >> 1u) >> (31u - n))), vec2u(0u, low), (count & 32u) != 0u);
}`,
  shift_right_u64: `(a: vec2u, count: u32) -> vec2u {
  let n = count & 31u;
  let high = a.y >> n;
  return select(vec2u((a.x >> n) | ((a.y << 1u) << (31u - n)), high), vec2u(high, 0u), (count & 32u) != 0u);
}`,
  shift_right_i64: `(a: vec2u, count: u32) -> vec2u {
  let sign = vec2u(u32(i32(a.y) >> 31u));
  return cl_shift_right_u64(a ^ sign, count) ^ sign;
}`,
  widen_i32: `(a: i32) -> vec2u {
  return vec2u(u32(a), u32(a >> 31u));
}`,
  negate_if: `(a: vec2u, high_word: u32) -> vec2u {
  return select(a, cl_subtract64(vec2u(), a), i32(high_word) < 0);
}`,
  // A conversion to float finds the leading one in far fewer steps than Dawn's `countLeadingZeros`. With the next bit
  // clear, it cannot round up to the next power of two.
  leading_zeros: `(a: u32) -> u32 {
  return min(158u - (bitcast<u32>(f32(a & ~(a >> 1u))) >> 23u), 32u);
}`,
  leading_zeros64: `(a: vec2u) -> u32 {
  return select(cl_leading_zeros(a.y), 32u + cl_leading_zeros(a.x), a.y == 0u);
}`,
  // Each round takes off a quotient that is estimated in floats, a little too low, and is good to 18 bits.
  quotient_and_remainder: `(a: vec2u, b: vec2u) -> vec4u {
  if (a.y | b.y) == 0u || (b.x | b.y) == 0u {
    return vec4u(a.x / b.x, 0u, a.x % b.x, 0u);
  }
  let inverse = (1.0f - 0x1p-19f) / (f32(b.y) * 0x1p32f + f32(b.x));
  var quotient = vec2u();
  var rest = a;
  while !cl_less_u64(rest, b) {
    let estimate = max((f32(rest.y) * 0x1p32f + f32(rest.x)) * inverse, 1.0f);
    let high = floor(estimate * 0x1p-32f);
    let part = vec2u(u32(estimate - high * 0x1p32f), u32(high));
    quotient = cl_add64(quotient, part);
    rest = cl_subtract64(rest, cl_multiply64(part, b));
  }
  return vec4u(quotient, rest);
}`,
  // For a divisor of at most 2^30, and `inverse` = (2^64 - 1) / b. The first quotient is at most 3 too low, so that what
  // remains fits in a word.
  divide_by_inverse: `(a: vec2u, b: u32, inverse: vec2u) -> vec4u {
  if a.y == 0u {
    return vec4u(a.x / b, 0u, a.x % b, 0u);
  }
  let left = cl_multiply64(vec2u(a.y, 0u), vec2u(inverse.x, 0u)).y;
  let right = cl_multiply64(vec2u(a.x, 0u), vec2u(inverse.y, 0u)).y;
  let top = cl_multiply64(vec2u(a.y, 0u), vec2u(inverse.y, 0u));
  let quotient = cl_add64(cl_add64(top, vec2u(left, 0u)), vec2u(right, 0u));
  let rest = a.x - quotient.x * b;
  return vec4u(cl_add64(quotient, vec2u(rest / b, 0u)), rest % b, 0u);
}`,
  divide_by_inverse_i64: `(a: vec2u, b: u32, inverse: vec2u) -> vec4u {
  let sizes = cl_divide_by_inverse(cl_negate_if(a, a.y), b, inverse);
  return vec4u(cl_negate_if(sizes.xy, a.y), cl_negate_if(sizes.zw, a.y));
}`,
  divide_u64: `(a: vec2u, b: vec2u) -> vec2u {
  return cl_quotient_and_remainder(a, b).xy;
}`,
  remainder_u64: `(a: vec2u, b: vec2u) -> vec2u {
  return cl_quotient_and_remainder(a, b).zw;
}`,
  divide_i64: `(a: vec2u, b: vec2u) -> vec2u {
  return cl_negate_if(cl_divide_u64(cl_negate_if(a, a.y), cl_negate_if(b, b.y)), a.y ^ b.y);
}`,
  remainder_i64: `(a: vec2u, b: vec2u) -> vec2u {
  return cl_negate_if(cl_remainder_u64(cl_negate_if(a, a.y), cl_negate_if(b, b.y)), a.y);
}`,
  u64_to_f32: `(a: vec2u) -> f32 {
  let zeros = cl_leading_zeros64(a);
  let top = cl_shift_left64(a, zeros);
  let dropped = (top.y & 0xffu) | u32(top.x != 0u);
  let kept = top.y >> 8u;
  let round_up = u32(dropped + (kept & 1u) > 0x80u);
  return select(bitcast<f32>(((189u - zeros) << 23u) + kept + round_up), 0.0f, zeros == 64u);
}`,
  i64_to_f32: `(a: vec2u) -> f32 {
  let magnitude = cl_u64_to_f32(cl_negate_if(a, a.y));
  return select(magnitude, -magnitude, i32(a.y) < 0);
}`,
  f32_to_64: `(a: f32) -> vec2u {
  let bits = bitcast<u32>(a);
  let exponent = (bits >> 23u) & 0xffu;
  let top = vec2u(0u, (bits << 8u) | 0x80000000u);
  return cl_negate_if(select(cl_shift_right_u64(top, 190u - exponent), vec2u(), exponent < 127u), bits);
}`,
} as const;
