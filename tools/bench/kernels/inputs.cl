// Random inputs that the host can compute too, element by element: see wordAt and floatAt in src/data.ts.
uint word_at(uint index, uint seed) {
  uint word = seed * 0x9e3779b9u + index;
  word = (word ^ (word >> 16)) * 0x85ebca6bu;
  word = (word ^ (word >> 13)) * 0xc2b2ae35u;
  return word ^ (word >> 16);
}

kernel void fill_words(global uint *out, uint length, uint seed) {
  for (uint i = get_global_id(0); i < length; i += get_global_size(0)) out[i] = word_at(i, seed);
}

kernel void fill_floats(global float *out, uint length, uint seed) {
  for (uint i = get_global_id(0); i < length; i += get_global_size(0)) out[i] = (word_at(i, seed) >> 8) * 0x1p-24f;
}
