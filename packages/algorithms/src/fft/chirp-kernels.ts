/**
 * Bluestein's algorithm. With the chirp c(j) = exp(-pi i j² / n), output k is c(k) times the convolution of x(j) c(j)
 * with the chirp's conjugate. Transforms of a longer, convenient length compute that. The conjugate is one more line
 * after the padded ones, so the same launches transform it and nothing has to be kept between calls.
 */
export const chirpSource = `
/* "count" lines from "first_line" on, whose elements are "stride" apart. "unit" goes with a turn of 2 * length. */
#define LINES uint first_line, uint count, uint length, uint stride, uint padded_length, T unit, T sign

/* The square needs 64 bits, and must be reduced before it is rounded. */
INLINE complex chirp(uint j, uint length, T unit) { return root((int)((ulong)j * j % (2 * length)), 2 * length, unit); }

kernel void pad(global const input *source, global element *padded, LINES) {
  uint i = (uint)get_global_id(0), line = i / padded_length, j = i % padded_length;
  if (line > count) return;
  if (line == count) j = min(j, padded_length - j);
  complex value = 0;
  if (j < length) {
    value = chirp(j, length, unit);
    if (line == count) value.y = -value.y;
    else value = times(value, AS_ELEMENT(source[start_of(first_line + line, length, stride) + j * stride]) * (complex)((T)1, sign));
  }
  padded[i] = value;
}

kernel void multiply(global element *padded, uint count, uint padded_length) {
  uint i = (uint)get_global_id(0), end = count * padded_length;
  if (i < end) padded[i] = times(padded[i], padded[end + i % padded_length]);
}

kernel void unpad(global const element *padded, global element *target, LINES, T scale) {
  uint i = (uint)get_global_id(0), line = i / length, j = i % length;
  if (line >= count) return;
  complex value = times(padded[line * padded_length + j], chirp(j, length, unit));
  target[start_of(first_line + line, length, stride) + j * stride] = value * (complex)(scale, scale * sign);
}
`;
