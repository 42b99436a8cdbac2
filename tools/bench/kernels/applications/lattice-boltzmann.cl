// One step of a D3Q19 lattice Boltzmann solver, in place. The build defines SIDE, and HALF to store 16-bit values.
#define CELLS ((ulong)SIDE * SIDE * SIDE)
#define DIRECTIONS 19u
#define RELAXATION 1.25f
#define SOLID 0x01

#ifdef HALF
#define stored half
#define load(p, at) (vload_half(at, p) * 0x1p-15f)
#define store(p, at, value) vstore_half_rte((value) * 0x1p15f, at, p)
#else
#define stored float
#define load(p, at) p[at]
#define store(p, at, value) p[at] = (value)
#endif

float square(const float x) { return x * x; }

ulong slot(const uint cell, const uint direction) { return (ulong)direction * CELLS + (ulong)cell; }

// Each odd direction is followed by its opposite.
float component(const uint axis, const uint direction) {
  const float table[3u * DIRECTIONS] = {
    0, 1, -1, 0, 0, 0, 0, 1, -1, 1, -1, 1, -1, 1, -1, 0, 0, 0, 0,
    0, 0, 0, 1, -1, 0, 0, 1, -1, -1, 1, 0, 0, 0, 0, 1, -1, 1, -1,
    0, 0, 0, 0, 0, 1, -1, 0, 0, 0, 0, 1, -1, -1, 1, 1, -1, -1, 1,
  };
  return table[axis * DIRECTIONS + direction];
}

float weight(const uint direction) { return direction == 0u ? 1.0f / 3 : direction < 7u ? 1.0f / 18 : 1.0f / 36; }

uint3 place_of(const uint cell) { return (uint3)(cell % SIDE, cell / SIDE % SIDE, cell / (SIDE * SIDE)); }

void around(const uint position, const uint stride, uint* here, uint* next, uint* previous) {
  *here = position * stride;
  *next = (position + 1u) % SIDE * stride;
  *previous = (position + SIDE - 1u) % SIDE * stride;
}

void find_neighbours(const uint cell, uint* to) {
  const uint3 place = place_of(cell);
  uint x, east, west, y, north, south, z, up, down;
  around(place.x, 1u, &x, &east, &west);
  around(place.y, SIDE, &y, &north, &south);
  around(place.z, SIDE * SIDE, &z, &up, &down);
  to[0] = cell;
  to[1] = east + y + z;      to[2] = west + y + z;
  to[3] = x + north + z;     to[4] = x + south + z;
  to[5] = x + y + up;        to[6] = x + y + down;
  to[7] = east + north + z;  to[8] = west + south + z;
  to[9] = east + south + z;  to[10] = west + north + z;
  to[11] = east + y + up;    to[12] = west + y + down;
  to[13] = east + y + down;  to[14] = west + y + up;
  to[15] = x + north + up;   to[16] = x + south + down;
  to[17] = x + north + down; to[18] = x + south + up;
}

// Opposite directions swap their slots at every step, so that one copy of the lattice is enough.
void gather(float* f, const global stored* lattice, const uint* neighbours, const ulong t) {
  f[0] = load(lattice, slot(neighbours[0], 0u));
  for (uint i = 1u; i < DIRECTIONS; i += 2u) {
    f[i] = load(lattice, slot(neighbours[0], t % 2ul ? i : i + 1u));
    f[i + 1u] = load(lattice, slot(neighbours[i], t % 2ul ? i + 1u : i));
  }
}

void scatter(const float* f, global stored* lattice, const uint* neighbours, const ulong t) {
  store(lattice, slot(neighbours[0], 0u), f[0]);
  for (uint i = 1u; i < DIRECTIONS; i += 2u) {
    store(lattice, slot(neighbours[i], t % 2ul ? i + 1u : i), f[i]);
    store(lattice, slot(neighbours[0], t % 2ul ? i : i + 1u), f[i + 1u]);
  }
}

// The values are kept less their weights, which saves digits.
void moments(const float* f, float* density, float3* velocity) {
  float sum = f[0];
  for (uint i = 1u; i < DIRECTIONS; i++) sum += f[i];
  *density = sum + 1.0f;
  const float x = f[1] - f[2] + f[7] - f[8] + f[9] - f[10] + f[11] - f[12] + f[13] - f[14];
  const float y = f[3] - f[4] + f[7] - f[8] + f[10] - f[9] + f[15] - f[16] + f[17] - f[18];
  const float z = f[5] - f[6] + f[11] - f[12] + f[14] - f[13] + f[15] - f[16] + f[18] - f[17];
  *velocity = (float3)(x, y, z) / *density;
}

#define PAIR(i, along)                                                                         \
  balance[i] = weight(i) * fma(density, fma(0.5f, fma(along, along, rest), along), excess); \
  balance[i + 1] = weight(i) * fma(density, fma(0.5f, fma(along, along, rest), -(along)), excess)

void equilibrium(const float density, float x, float y, float z, float* balance) {
  const float rest = -3.0f * (square(x) + square(y) + square(z)), excess = density - 1.0f;
  x *= 3.0f;
  y *= 3.0f;
  z *= 3.0f;
  balance[0] = weight(0) * fma(density, 0.5f * rest, excess);
  PAIR(1, x); PAIR(3, y); PAIR(5, z);
  PAIR(7, x + y); PAIR(9, x - y); PAIR(11, x + z); PAIR(13, x - z); PAIR(15, y + z); PAIR(17, y - z);
}

kernel void lattice_boltzmann(global stored* lattice, const global uchar* flags, const ulong t, const float gravity) {
  const uint cell = get_global_id(0);
  if (cell >= (uint)CELLS || (flags[cell] & SOLID)) return;
  uint neighbours[DIRECTIONS];
  float f[DIRECTIONS], balance[DIRECTIONS], density;
  float3 velocity;
  find_neighbours(cell, neighbours);
  gather(f, lattice, neighbours, t);
  moments(f, &density, &velocity);
  velocity = clamp(velocity, -0.577f, 0.577f);
  equilibrium(density, velocity.x, velocity.y, velocity.z, balance);
  for (uint i = 0u; i < DIRECTIONS; i++) {
    const float force = 3.0f * weight(i) * component(2u, i) * gravity;
    f[i] = fma(1.0f - RELAXATION, f[i], fma(RELAXATION, balance[i], force));
  }
  scatter(f, lattice, neighbours, t);
}
