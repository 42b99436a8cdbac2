// Much of the language in one file. Each kernel writes what it finds to `out`, given `in` = 0, 1, 2, 3, ...
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define JOIN(a, b) a##b
#define VECTOR(type, lanes) JOIN(type, lanes)
#define LARGER(a, b) ({ __typeof__(a) x_ = (a), y_ = (b); x_ > y_ ? x_ : y_; })
#if __OPENCL_C_VERSION__ >= 110 && !defined(PUT)
#define PUT(...) (*out++ = (__VA_ARGS__))
#endif

enum shape { POINT, LINE = 4, PLANE };

typedef struct {
  char tag;
  short2 size;
  union {
    uint whole;
    uchar bytes[4];
  };
  long weights[2];
} Item;

constant Item items[] = {{'a', (short2)(1, 2), {3}, {4, 5}}, [2] = {.weights[1] = -6, .tag = 'c'}};
constant char* constant names[] = {"zero", "one" "!"};

int next(int* state);

int twice(int* state) { return next(state) && next(state); }

int next(int* state) { return ++*state; }

static inline Item heavier(Item item, long by) {
  item.weights[0] += by;
  return item;
}

int __attribute__((overloadable)) kind(int x) { return 1; }
int __attribute__((overloadable)) kind(float x) { return 2; }
int __attribute__((overloadable)) kind(global const int* x) { return 3; }

kernel void integers(global int* out, global const int* in) {
  uchar byte = in[250];
  char small = byte;
  PUT(byte + byte);
  PUT(byte += 10);
  PUT(small >> 1);
  PUT(small < byte);
  PUT(-in[1] < (uint)in[1]);
  PUT(-in[1] < (long)(uint)in[1]);
  PUT(in[1] << in[33]);
  PUT(((ulong)in[1] << in[33]) >> 32);
  PUT(-in[7] / in[2] * 10 + -in[7] % in[2]);
  PUT((short)(in[200] * in[200]));
  bool flag = in[2] * 128;
  PUT(flag + flag);
  int scaled = in[7];
  scaled *= 0.5f;
  PUT(scaled);
}

kernel void vectors(global int* out, global const int* in) {
  VECTOR(int, 4) v = (int4)(in[1], (int2)(in[2], 3), 4);
  v.xy = v.yx;
  v.hi += 10;
  v.wzyx.s0++;
  for (int i = 0; i < vec_step(v); i++) PUT(v[i]);
  int3 odd = v.xyz > 1 ? v.zyx : -1;
  PUT(odd.x + odd.y + odd.hi.x);
  PUT((v && (int4)(0, 1, 0, 1)).y + (!v).x);
  uchar8 wrapped = (uchar8)(in[200]) + (uchar8)(100);
  PUT(wrapped.s7 + (wrapped << 9).even.z);
  PUT(convert_int2((float2)(in[5], -in[5]) / 2).y);
  PUT(as_int((float)in[1]));
}

kernel void aggregates(global int* out, global const int* in) {
  Item item = items[in[0]];
  PUT(item.tag + item.size.y + item.whole);
  PUT(heavier(item, in[10]).weights[0] + item.weights[0]);
  PUT(items[in[2]].weights[1] + items[in[1]].tag + COUNT(items));
  PUT(names[in[1]][3]);
  item.whole = 0x05050505u * in[2];
  PUT(item.bytes[in[2]]);
  int grid[2][3] = {in[1], 2, 3, {4}};
  int(*row)[3] = grid + in[1];
  PUT((*row)[0] + row[-1][2] + 1 [*row]);
  PUT((Item){.size = in[7]}.size.y + (int[]){PLANE, LINE}[in[1]]);
  PUT(sizeof(Item));
}

kernel void pointers(global int* out, global const int* in) {
  int a = 1, b = 2;
  int* chosen = in[1] ? &b : &a;
  *chosen += 40;
  PUT(a + b);
  global const int* end = &in[10];
  int sum = 0;
  for (global const int* p = in; p != end; p += 2) sum += *p;
  PUT(sum);
  PUT(end - 3 - in);
  PUT(*(global const int*)((global const char*)in + 12));
  PUT(kind(a) + 10 * kind(1.0f) + 100 * kind(in));
}

kernel void effects(global int* out, global const int* in) {
  int state = 0, list[3] = {0};
  PUT(in[0] && next(&state));
  PUT(in[1] || next(&state));
  PUT(in[1] && twice(&state));
  PUT(in[0] ? next(&state) : (next(&state), state * 10));
  list[state++ - 3] += 5;
  PUT(list[0] + state);
  int a, b;
  PUT(a = b = state--);
  PUT(LARGER(a++, 2) + b);
  while (next(&state) < 6) continue;
  do a++;
  while (next(&state) < 9);
  PUT(a * 100 + state);
}

kernel void jumps(global int* out, global const int* in) {
  for (int i = 0; i < 6; i++) {
    int sum = 0;
    switch (in[i]) {
      case POINT: sum += 1;
      default: sum += 10;
      case 1:;
        int shared = 100;
        sum += shared;
        break;
      case 2: continue;
      case LINE:
      case PLANE: shared = i; sum = shared;
    }
    PUT(sum);
  }
  int rounds = 2, steps = 0;
  switch ((long)in[2] << 32) {
    case 0: do { steps++;
    case 1L << 32: steps++;
    case 2L << 32: steps++; } while (--rounds > 0);
  }
  PUT(steps);
  int i = 0;
again:
#pragma unroll 2
  for (int j = 0; j < 4; j++) {
    if (i * j == in[6]) goto found;
  }
  if (++i < 9) goto again;
  i = -1;
found:
  PUT(i);
}
