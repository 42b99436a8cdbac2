// Tries short keys, counted in some base, and keeps the least checksum of their MD5 digests.
#define ROTATE(x, count) (((x) << (count)) | ((x) >> (32 - (count))))
#define CHOOSE(x, y, z) (((x) & (y)) | (~(x) & (z)))
#define CHOOSE_LAST(x, y, z) CHOOSE(z, x, y)
#define PARITY(x, y, z) ((x) ^ (y) ^ (z))
#define SCRAMBLE(x, y, z) ((y) ^ ((x) | ~(z)))

#define STEP(mix, word, addend, count) {         \
  uint sum = a + mix(b, c, d) + word + addend;   \
  a = d;                                         \
  d = c;                                         \
  c = b;                                         \
  b += ROTATE(sum, count);                       \
}

// The message has fewer than eight bytes, and the rest of its two words is zero.
inline void digest_of(const uint* message, uint length, uint* digest) {
  uint low = message[0], high = message[1], bits = 8 * length;
  if (length < 4) low |= 0x80u << bits;
  else high |= 0x80u << (bits - 32);
  uint a = 0x67452301, b = 0xefcdab89, c = 0x98badcfe, d = 0x10325476;
  STEP(CHOOSE, low, 0xd76aa478, 7); STEP(CHOOSE, high, 0xe8c7b756, 12);
  STEP(CHOOSE, 0, 0x242070db, 17); STEP(CHOOSE, 0, 0xc1bdceee, 22);
  STEP(CHOOSE, 0, 0xf57c0faf, 7); STEP(CHOOSE, 0, 0x4787c62a, 12);
  STEP(CHOOSE, 0, 0xa8304613, 17); STEP(CHOOSE, 0, 0xfd469501, 22);
  STEP(CHOOSE, 0, 0x698098d8, 7); STEP(CHOOSE, 0, 0x8b44f7af, 12);
  STEP(CHOOSE, 0, 0xffff5bb1, 17); STEP(CHOOSE, 0, 0x895cd7be, 22);
  STEP(CHOOSE, 0, 0x6b901122, 7); STEP(CHOOSE, 0, 0xfd987193, 12);
  STEP(CHOOSE, bits, 0xa679438e, 17); STEP(CHOOSE, 0, 0x49b40821, 22);
  STEP(CHOOSE_LAST, high, 0xf61e2562, 5); STEP(CHOOSE_LAST, 0, 0xc040b340, 9);
  STEP(CHOOSE_LAST, 0, 0x265e5a51, 14); STEP(CHOOSE_LAST, low, 0xe9b6c7aa, 20);
  STEP(CHOOSE_LAST, 0, 0xd62f105d, 5); STEP(CHOOSE_LAST, 0, 0x02441453, 9);
  STEP(CHOOSE_LAST, 0, 0xd8a1e681, 14); STEP(CHOOSE_LAST, 0, 0xe7d3fbc8, 20);
  STEP(CHOOSE_LAST, 0, 0x21e1cde6, 5); STEP(CHOOSE_LAST, bits, 0xc33707d6, 9);
  STEP(CHOOSE_LAST, 0, 0xf4d50d87, 14); STEP(CHOOSE_LAST, 0, 0x455a14ed, 20);
  STEP(CHOOSE_LAST, 0, 0xa9e3e905, 5); STEP(CHOOSE_LAST, 0, 0xfcefa3f8, 9);
  STEP(CHOOSE_LAST, 0, 0x676f02d9, 14); STEP(CHOOSE_LAST, 0, 0x8d2a4c8a, 20);
  STEP(PARITY, 0, 0xfffa3942, 4); STEP(PARITY, 0, 0x8771f681, 11);
  STEP(PARITY, 0, 0x6d9d6122, 16); STEP(PARITY, bits, 0xfde5380c, 23);
  STEP(PARITY, high, 0xa4beea44, 4); STEP(PARITY, 0, 0x4bdecfa9, 11);
  STEP(PARITY, 0, 0xf6bb4b60, 16); STEP(PARITY, 0, 0xbebfbc70, 23);
  STEP(PARITY, 0, 0x289b7ec6, 4); STEP(PARITY, low, 0xeaa127fa, 11);
  STEP(PARITY, 0, 0xd4ef3085, 16); STEP(PARITY, 0, 0x04881d05, 23);
  STEP(PARITY, 0, 0xd9d4d039, 4); STEP(PARITY, 0, 0xe6db99e5, 11);
  STEP(PARITY, 0, 0x1fa27cf8, 16); STEP(PARITY, 0, 0xc4ac5665, 23);
  STEP(SCRAMBLE, low, 0xf4292244, 6); STEP(SCRAMBLE, 0, 0x432aff97, 10);
  STEP(SCRAMBLE, bits, 0xab9423a7, 15); STEP(SCRAMBLE, 0, 0xfc93a039, 21);
  STEP(SCRAMBLE, 0, 0x655b59c3, 6); STEP(SCRAMBLE, 0, 0x8f0ccc92, 10);
  STEP(SCRAMBLE, 0, 0xffeff47d, 15); STEP(SCRAMBLE, high, 0x85845dd1, 21);
  STEP(SCRAMBLE, 0, 0x6fa87e4f, 6); STEP(SCRAMBLE, 0, 0xfe2ce6e0, 10);
  STEP(SCRAMBLE, 0, 0xa3014314, 15); STEP(SCRAMBLE, 0, 0x4e0811a1, 21);
  STEP(SCRAMBLE, 0, 0xf7537e82, 6); STEP(SCRAMBLE, 0, 0xbd3af235, 10);
  STEP(SCRAMBLE, 0, 0x2ad7d2bb, 15); STEP(SCRAMBLE, 0, 0xeb86d391, 21);
  digest[0] = a + 0x67452301;
  digest[1] = b + 0xefcdab89;
  digest[2] = c + 0x98badcfe;
  digest[3] = d + 0x10325476;
}

inline void spell(uint index, int base, uchar key[8]) {
  for (int i = 0; i < 8; i++) {
    key[i] = index % base;
    index /= base;
  }
}

kernel void md5(global uint* least, int keys, int length, int base) {
  int first = get_global_id(0) * base;
  uchar key[8] __attribute__((aligned(4)));
  spell(first, base, key);
  uint best = UINT_MAX;
  for (int i = 0; i < base && first + i < keys; ++i) {
    uint digest[4];
    digest_of((uint*)key, length, digest);
    best = min(best, digest[0] ^ digest[1] ^ digest[2] ^ digest[3]);
    ++key[0];
  }
  least[get_global_id(0)] = best;
}
