// Each kernel runs as 2 groups of 8 items. `in` holds 1024 arbitrary words, and `out` 1024 zeros.
#define CASE(name) kernel void name(global uint* out, global uint* in)
#define ID ((uint)get_global_id(0))
#define LID ((uint)get_local_id(0))

typedef struct { char tag; short count; float3 position; long total; uchar bytes[3]; } Record;
typedef struct __attribute__((packed)) { char tag; int value; ushort2 pair; ulong wide; } Packed;
typedef union { float f; uint u; uchar b[4]; struct { short low, high; } halves; } Word;

CASE(narrow_neighbours) {
  ((global uchar*)out)[ID * 3] = in[ID];
  ((global char*)out)[ID * 3 + 1] = -ID;
  ((global short*)out)[32 + ID] = ((global char*)in)[ID + 1];
  ((global uchar2*)out)[64 + ID] = ((global uchar4*)in)[ID].wx;
  ((global bool*)out)[200 + ID] = in[ID] & 1;
}

CASE(struct_layout) {
  Record r = ((global Record*)in)[ID];
  r.total += r.count * r.tag;
  r.bytes[ID % 3]++;
  global Record* to = (global Record*)out + ID;
  to->tag = r.bytes[2];
  to->total = r.total;
  to->position.y = ID;
  for (int i = 0; i < 3; i++) to->bytes[i] = r.bytes[i];
}

typedef struct { uint4 corner; uint kind, list[3]; } Shape;

CASE(structs_in_bytes) {
  global const Shape* shape = (global const Shape*)((global const uchar*)in + in[ID] % 8 * 16) + 1;
  out[ID] = shape->corner.y + shape[1].kind + shape->list[ID % 3] + shape[-1].corner.w;
  ((global uint4*)out)[4 + ID] = shape->corner;
}

CASE(packed_structs) {
  Packed p = ((global Packed*)in)[ID];
  p.value ^= p.tag;
  p.wide += p.pair.y;
  ((global Packed*)out)[ID] = p;
  ((global Packed*)out)[ID + 16].pair.x = ((global Packed*)in)[ID + 1].wide >> 20;
}

Word swap_halves(Word w) {
  Word swapped = {.halves = {w.halves.high, w.halves.low}};
  return swapped;
}

constant Word words[2] = {{1.5f}, {.b = {1, 2, 3, 4}}};

CASE(unions) {
  local Word shared[8];
  Word w = {.u = in[ID]};
  w.b[ID & 3] = 7;
  shared[LID] = swap_halves(w);
  barrier(CLK_LOCAL_MEM_FENCE);
  ((global Word*)out)[ID] = shared[7 - LID];
  out[16 + ID] = shared[LID ^ 1].b[2] + words[ID & 1].halves.high + words[1].b[ID & 3];
}

CASE(private_casts) {
  float f = ID + 0.25f;
  uint4 v = vload4(ID, in);
  ulong wide = in[ID];
  uchar bytes[16] __attribute__((aligned(16)));
  *(uint4*)bytes = v;
  ((uint*)&wide)[1] = bytes[ID];
  ((ushort*)&v)[ID & 7] = *(uint*)&f >> 16;
  vstore4(v, ID, out);
  ((global ulong*)out)[32 + ID] = wide;
}

global uint* larger(global uint* a, global uint* b) { return *a > *b ? a : b; }
void bump(uint* counter, uint by) { *counter += by; }

CASE(chosen_pointers) {
  uint even = 0, odd = 100, list[3] = {1, 2, 3};
  for (uint i = 0; i < 5; i++) bump(in[ID + i] & 1 ? &odd : i & 2 ? &even : list + i % 3, i + 1);
  out[ID] = even * 1000 + odd + list[0] * list[1];
  out[16 + ID] = *larger(in + ID, out + 900) + (larger(in + 1, in + 2) - in);
  global uint* target = ID & 1 ? out + 32 : in + 512;
  target[ID] = ID;
  atomic_add(ID & 2 ? out + 64 : in + 600, ID);
  local uint first[8], second[8];
  local uint *from = first, *to = second;
  first[LID] = ID;
  for (int round = 0; round < 3; round++) {
    barrier(CLK_LOCAL_MEM_FENCE);
    to[LID] = from[(LID + 1) & 7] * 3;
    local uint* spare = from;
    from = to;
    to = spare;
  }
  out[80 + ID] = from[LID];
}

typedef struct Node { struct Node* next; global uint* data; uint weight; } Node;
typedef struct { global const uint* source; global uint* target; } Pair;
void copy_one(const Pair* pair, uint i) { pair->target[i] = pair->source[i]; }
void step(global uint** cursor) { *cursor += 2; }

CASE(stored_pointers) {
  Node last = {0, in + ID, 3}, first = {&last, in + 100, 5};
  uint sum = 0;
  for (Node* node = &first; node; node = node->next) sum += *node->data * node->weight;
  out[ID] = sum;
  Pair pair = {in, out + 16};
  copy_one(&pair, ID);
  global uint* rows[2] = {out + 32, out + 64};
  step(&rows[ID & 1]);
  rows[ID & 1][ID] = ID + 1;
  global uint* maybe = 0;
  if (ID > 4) maybe = in + ID;
  out[100 + ID] = maybe ? *maybe : 9;
}

CASE(pointers_as_integers) {
  global uchar* bytes = (global uchar*)in + ID;
  global uint* aligned = (global uint*)(((uintptr_t)bytes + 3) & ~(uintptr_t)3);
  out[ID] = *aligned + ((global uchar*)aligned - bytes) + (uintptr_t)(in + ID) % 16;
}

CASE(pointer_walks) {
  uint hash = 0;
  for (global uint* p = in + ID; p >= in; p--) hash = hash * 31 + *p;
  for (global char* p = (global char*)in + ID; p >= (global char*)in; p--) hash = hash * 31 + *p;
  global Packed* records = (global Packed*)in;
  out[ID] = hash + (records - &records[ID]) + (in != out);
  (out + 40)[-(int)ID] = (in - 1)[ID + 1];
}

constant char* constant names[] = {"zero", "one", "three"};
constant float special[] = {-0.0f, INFINITY, 2.5f, -INFINITY};
constant short grid[2][3] = {{1, -2, 3}, {-4}};
constant ulong2 masks[] = {(ulong2)(1, 1UL << 40), (ulong2)(-1, 7)};
constant uint scale = 3;
constant int limits[] = {300, -70000};
uint sum_of(constant char* text) {
  uint sum = 0;
  while (*text) sum += *text++;
  return sum;
}

CASE(tables) {
  out[ID] = sum_of(names[ID % 3]) * scale + grid[ID & 1][ID % 3];
  out[16 + ID] = as_uint(special[ID & 3]);
  ((global ulong2*)out)[8 + ID] = masks[ID & 1].yx;
}

CASE(wide_vectors) {
  uint16 a = vload16(ID, in + 1);
  long4 b = convert_long4(as_int4(a.s05af)) * (long4)(a.s1, -3, (long2)(a.s2));
  short8 c = as_short8(b.hi) >> convert_short8(a.even);
  uchar16 d = (uchar16)(convert_uchar3(a.s123), convert_uchar8(c), (uchar4)(9), a.sf) + as_uchar16(b.lo / (b.hi | 1));
  a.odd = a.lo < a.hi ? convert_uint8(c) : ~a.even;
  a.s4567 += as_uint4(d.sfedcba9876543210);
  a.s01 ^= as_uint2((b < 0 ? b % 1000 : -b).z);
  vstore16(a, ID, out + 3);
  ((global float*)out)[300 + ID] = convert_float4(b).x;
}

CASE(mixed_widths) {
  float4 whole = convert_float4(((global uint4*)in)[ID] & 255);
  ((global float4*)out)[ID] = whole + (in[ID * 5] & 15);
  ((global float4*)out)[ID].z = 1;
  ((global float3*)out)[16 + ID].xy = whole.wz;
}

CASE(atomics) {
  local int lowest;
  local uint flags[2];
  if (LID == 0) lowest = flags[0] = flags[1] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_min(&lowest, (int)in[ID]);
  atomic_or(&flags[LID & 1], 1 << LID);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[16 + ID] = lowest + flags[1];
  atomic_max(out, in[ID]);
  atomic_min((global int*)out + 1, (int)in[ID]);
  uint seen;
  do seen = out[2];
  while (atomic_cmpxchg(out + 2, seen, as_uint(as_float(seen) + ID)) != seen);
  out[48 + ID] = atomic_xchg((global float*)out + 32 + ID, 2.0f) == 0;
}

CASE(constant_traps) {
  uint x = in[ID], list[2] = {1, 2};
  float infinite = 1.0f / 0.0f, missing = NAN;
  out[ID] = (x << 33) + (x >> 32) + (0x80000000u << 1) + 0xffffffffu * 3u + scale * 0x7fffffffu;
  if (x == 0 && x == 1) out[-1] = x / 0 + x % 0 + list[2] + grid[0][scale * 9] + clamp(x, 9u, 1u);
  out[16 + ID] = (missing != missing) + 2 * (missing == missing) + 4 * (missing != 1.0f) + 8 * (infinite > FLT_MAX);
  uint sparse[100] = {x, 2};
  out[48 + ID] = (char)limits[0] + (short)limits[1] + (uint)limits[1] + -limits[1] + sparse[ID];
  out[32 + ID] = as_uint(special[2] * FLT_MAX) + as_uint(-0.0f) + (int)INT_MIN / (int)(x | 2);
}

typedef struct { int loop, x; } array;
int filter(int let, int fn, int select_, int f32) { return let < fn ? min(select_, f32) : f32; }

CASE(override) {
  array args = {in[ID] & 7, 2}, global_id = args;
  int __hidden = 3, _ = 4, größe = 5, vec4f = 6, cl_add64 = (in[ID] + 0xffffffffUL) >> 32;
  out[ID] = filter(global_id.loop, __hidden, _, größe) + vec4f + cl_add64;
}

uint slow(uint n) {
  while (n != 1) n = n & 1 ? 3 * n + 1 : n / 2;
  return n;
}

uint once(uint n) {
  do {
    if (n & 1) return 1;
    else return 2;
    break;
  } while (n);
}

uint endless(uint n) {
  for (;; n++) {
    switch (n & 3) {
      case 0: return n;
      default: continue;
    }
  }
}

CASE(unreachable_code) { out[ID] = once(ID) + 4 * endless(ID); }

CASE(lazy_choices) {
  uint n = in[ID] & 3, turns = 0;
  array a = {1, 2}, b = {3, 4};
  while (turns < (n ? slow(n) + n : 2)) turns++;
  do turns++;
  while (n && (turns < 6 ? slow(n) : 0));
  out[ID] = turns + (n > 1 ? a : b).x;
}
