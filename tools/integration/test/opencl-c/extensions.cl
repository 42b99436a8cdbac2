/* What Clang accepts beyond OpenCL C. Each kernel writes a list of numbers, and counting[i] is i. */
#define KERNEL(name) kernel void name(global int* out, global const int* counting)

#ifndef __has_builtin
#define __has_builtin(x) 0
#endif

static constant limit = 40;
twice(const n) { return 2 * n; }

KERNEL(implicit_int) {
  const first = counting[3], pair[2] = {1, 2};
  global const* p = counting + 5;
  out[0] = twice(first) + pair[1] + limit;
  out[1] = (const)2.5f + *p;
}

int classify(int c) {
  int score = 0;
  switch (c) {
    case INT_MIN ... -2: return -1;
    case '0' ... '9': score += 10;
    case 'a' ... 'z':
    case 5: score += 1; break;
    case 200 ... INT_MAX: return 9;
    default: score = 7;
  }
  return score;
}

KERNEL(ranges) {
  int cases[] = {-2, -1, '0', '9', ':', 'a', 'z', 5, 200, INT_MAX};
  for (int i = 0; i < 10; i++) out[i] = classify(cases[counting[i]]);
  switch ((ulong)counting[3] << 62) {
    case 1 ... 0x7fffffffffffffffUL: out[10] = 1; break;
    case 0x8000000000000000UL ... 0xfffffffffffffffeUL: out[10] = 2;
  }
  int n = counting[4];
  int row[] = {[1 ... 3] = n, 9, [2] = 1};
  struct { int a, b[3]; } grid[3] = {[0 ... 1].b[1 ... 2] = 7, [1].b[2] = 8, 6};
  out[11] = row[0] + 10 * row[1] + 100 * row[2] + 1000 * row[3] + 10000 * row[4];
  out[12] = grid[0].b[0] + 10 * grid[0].b[2] + 100 * grid[1].b[1] + 1000 * grid[1].b[2] + 10000 * grid[2].a;
}

KERNEL(omitted_operand) {
  int n = counting[2];
  global const int* none = 0;
  out[0] = n++ ?: 50;
  out[1] = counting[0] ?: n++;
  out[2] = n;
  out[3] = *(none ?: counting + 6);
  out[4] = 2 * (counting[0] ?: 1.5f);
  int table[0 ?: 3];
  out[5] = sizeof(table);
}

typedef float vec3 __attribute__((ext_vector_type(3)));
typedef __attribute__((ext_vector_type(2 * 4))) short vec8;
typedef uint words __attribute__((__vector_size__(16)));

KERNEL(vector_attributes) {
  vec3 v = (vec3)(counting[1], 2, 3);
  vec8 w = (vec8)(counting[4]);
  words u = {1, 2, 3, counting[4]};
  out[0] = dot(v.zyx, (float3)(100, 10, 1));
  out[1] = (w + w).s7;
  out[2] = (u * u)[3];
  out[3] = sizeof(vec3) + sizeof(vec8) + sizeof(words);
}

#pragma pack(push, 2)
struct tight { char a; int b; };
#pragma pack(1)
struct tighter { char a; long b; };
#pragma pack(pop)
struct loose { char a; int b; _Static_assert(sizeof(int) == 4, "int"); };
enum __attribute__((packed)) small { LOW __attribute__((unused)), HIGH = 255 };
enum __attribute__((packed)) signed_small { BELOW = -1, ABOVE = 128 };

enum wide { NARROW = 1, WIDE = 0x7000000000000001, HALFWAY = 0x80000000 };
enum mixed { MINUS = -1, PLUS = 0x80000000 };

KERNEL(layouts) {
  out[0] = sizeof(struct tight);
  out[1] = sizeof(struct tighter);
  out[2] = sizeof(struct loose);
  out[3] = ((global const struct tight*)counting)[counting[1]].b;
  out[4] = sizeof(enum small) + 10 * sizeof(enum signed_small);
  out[5] = __builtin_offsetof(struct { char a; _Alignas(16) char b; }, b);
  out[6] = __builtin_offsetof(struct { char a; _Alignas(long) char b; }, b);
  out[7] = sizeof(enum wide) + 10 * sizeof(NARROW) + 100 * sizeof(HALFWAY) + 1000 * sizeof(enum mixed);
  out[8] = (WIDE >> 60) + (-WIDE > 0);
}

int first_odd(global const int* p) {
  for (int i = 0;; i++) {
    int half_of = ({ if (p[i] & 1) return p[i]; if (p[i] == 0) continue; p[i] / 2; });
    if (half_of > 100) return -1;
  }
}

KERNEL(expressions) {
  __auto_type wide = counting[1] + 1L;
  __const__ __signed__ char small = __extension__ -counting[2];
  out[0] = sizeof(wide) + small;
  out[1] = _Generic(small, char: 1, default: 1) + _Generic(wide, int: 10, long: 20) + _Generic(0.5f, int: 100, default: 200);
  out[2] = first_odd(counting + 8) + first_odd(counting);
  __builtin_assume(counting[7] == 7);
  out[3] = __builtin_popcount(counting[7]) + __builtin_clzl(counting[1]) + __builtin_ctz(counting[8]);
  out[4] = __builtin_bswap32(counting[1]) + __builtin_bswap16(counting[2]);
  out[5] = __INT_MAX__ - sizeof(__FUNCTION__);
  ushort bits = counting[1] * 0x4200;
  out[6] = vload_half(0, &bits);
}
