// Uniform floats from the counter-based generator Philox4x32-10.
#define ROUNDS 10

typedef struct { uint word[4]; } Counter;
typedef struct { uint word[2]; } Key;

inline uint multiply(uint a, uint b, uint* high) {
  *high = mul_hi(a, b);
  return a * b;
}

inline Counter mix_once(Counter counter, Key key) {
  uint firstHigh, secondHigh;
  uint firstLow = multiply(0xD2511F53u, counter.word[0], &firstHigh);
  uint secondLow = multiply(0xCD9E8D57u, counter.word[2], &secondHigh);
  Counter mixed = {{secondHigh ^ counter.word[1] ^ key.word[0], secondLow, firstHigh ^ counter.word[3] ^ key.word[1], firstLow}};
  return mixed;
}

inline Counter generate(unsigned rounds, Counter counter, Key key) {
  for (unsigned round = 0; round < rounds; round++) {
    counter = mix_once(counter, key);
    key.word[0] += 0x9E3779B9u;
    key.word[1] += 0xBB67AE85u;
  }
  return counter;
}

inline float to_unit(uint bits) { return (bits >> 8) * 0x1p-24f; }

kernel void philox(global float* out, ulong count, ulong seed, ulong skipped) {
  const ulong block = skipped + get_global_id(0);
  const Counter counter = {{(uint)block, (uint)(block >> 32), 0, 0}};
  const Key key = {{(uint)seed, (uint)(seed >> 32)}};
  const Counter bits = generate(ROUNDS, counter, key);
  const ulong first = (ulong)get_group_id(0) * get_local_size(0) * 4 + get_local_id(0);
  for (int k = 0; k < 4; k++) {
    const ulong index = first + k * get_local_size(0);
    if (index < count) out[index] = to_unit(bits.word[k]);
  }
}
