/**
 * Every way to initialize something that holds a 3-component vector. Each form has declarations for the program's top
 * (`outside`) or for a kernel (`inside`), and an expression with its right value when `i` is 2 at run time.
 */

const rows = (type) => `(${type}3)(1, 2, 3), (${type}3)(4, 5, 6), (${type}3)(7, 8, 9)`;
const INTS = rows('int');
const BALL = 'typedef struct { float3 centre; float radius; } Ball#;';
const BALLS = '{(float3)(1, 2, 3), 10}, {(float3)(4, 5, 6), 20}, {(float3)(7, 8, 9), 30}';
const ELEMENTS = ['char', 'uchar', 'short', 'ushort', 'int', 'uint', 'long', 'ulong', 'float', 'double'];

/** These are tried in constant memory, at the top and in a kernel, and in private memory. `#` makes a name unique. */
const anywhere = {
  ...Object.fromEntries(ELEMENTS.map((type) => [type, ['', `${type}3 t#[3] = {${rows(type)}};`, 't#[i].y', 8]])),
  'no length': ['', `int3 t#[] = {${INTS},};`, 't#[i].z + 100 * sizeof t#', 4809],
  'nested arrays': ['', `int3 t#[2][3] = {{${INTS}}, {${INTS}}};`, 't#[i - 1][i].x', 7],
  'elided braces': ['', `int3 t#[2][2] = {${INTS}};`, 't#[i - 1][i - 2].z', 9],
  'braced lanes': ['', 'int3 t#[3] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}};', 't#[i].y', 8],
  'one value for all lanes': ['', 'int3 t#[3] = {(int3)(1), 2, (int3)3};', 't#[i].y + 10 * t#[i - 1].z', 23],
  'joined lanes': ['', 'int3 t#[3] = {(int3)(1), (int3)(2), (int3)((int2)(3, 4), 5)};', 't#[i].y', 4],
  designators: ['', 'int3 t#[4] = {[3] = (int3)(1), [1] = (int3)(2), (int3)(4, 5, 6)};', 't#[i].y + t#[i + 1].x', 6],
  'too few values': ['', 'int3 t#[4] = {(int3)(1), (int3)(2)};', 't#[i].x + t#[i - 1].z', 2],
  zeros: ['', 'int3 t#[3] = {0, (int3)(1), (int3)(2, 3, 4)};', 't#[i].y + t#[i - 2].x', 3],
  'worked-out values': [
    'enum { TWO# = 2 };',
    'float3 t#[3] = {(float3)(1), (float3)(FLT_MAX, 1.0f / 0.0f, 0), (float3)(0, M_PI_F * TWO#, -sizeof(int))};',
    't#[i].y + isinf(t#[i - 1].y)',
    7,
  ],
  structs: [BALL, `Ball# t#[3] = {${BALLS}};`, 't#[i].radius + t#[i].centre.x', 37],
  'one struct': ['typedef struct { short3 c; int r[3]; } S#;', 'S# s# = {(short3)(1), {10, 20, 30}};', 's#.r[i]', 30],
  'named members': [BALL, 'Ball# t#[3] = {[2] = {.radius = 5, .centre = (float3)(1)}};', 't#[i].radius', 5],
  'a struct without a name': ['', 'struct { uchar3 c; char n[4]; } s# = {(uchar3)(1), "abc"};', 's#.n[i]', 99],
  'nested structs': [
    `${BALL} struct Scene# { char id; Ball# balls[3]; long3 size; };`,
    `struct Scene# s# = {1, {${BALLS}}, (long3)(1, 2, 3)};`,
    's#.balls[i].radius + s#.size.z',
    33,
  ],
  unions: [
    'typedef union { int3 v; int lanes[4]; } U#;',
    'U# t#[3] = {{(int3)(1)}, {.lanes = {2}}, {(int3)(7, 8, 9)}};',
    't#[i].lanes[i]',
    9,
  ],
  packed: [
    'typedef struct __attribute__((packed)) { char a; uchar3 b; char c; } P#;',
    'P# t#[3] = {{1, (uchar3)(2), 3}, {4, (uchar3)(5), 6}, {7, (uchar3)(8), 9}};',
    't#[i].c',
    9,
  ],
  typedefs: ['typedef int3 Cell#; typedef Cell# Row#[3];', `Row# t# = {${INTS}};`, 't#[i].y', 8],
  'several declarators': [
    '',
    `int3 v# = (int3)(1), t#[3] = {${INTS}}, u#[] = {${INTS}};`,
    't#[i].y + u#[i].x + v#.z',
    16,
  ],
  aligned: ['', `int3 t#[3] __attribute__((aligned(64))) = {${INTS}};`, 't#[i].y + (size_t)t# % 64', 8],
  macros: [
    '\n@define VECTOR#(type, n) type@@n\n@define TABLE#(name, ...) VECTOR#(int, 3) name[] = {__VA_ARGS__}\n@define TWICE#(x) x + x\n',
    `TABLE#(t#, ${INTS});`,
    'TWICE#(t#[i].y)',
    16,
  ],
  "the driver's own macros": [
    '\n@if defined(__clang__) || defined(__NV_CL_C_VERSION)\n@define LAST# 9\n@else\n@define LAST# 0\n@endif\n',
    'int3 t#[3] = {(int3)(1), (int3)(2), (int3)(LAST#)};',
    't#[i].y',
    9,
  ],
};

const unique = (text, id) => text.replaceAll('#', `_${id}`).replaceAll('@', '#');

const placed = Object.entries(anywhere).flatMap(([name, [types, declaration, value, expected]]) => [
  { name: `${name}, constant`, outside: `${types} constant ${declaration}`, value, expected },
  { name: `${name}, constant in a kernel`, outside: types, inside: `constant ${declaration}`, value, expected },
  { name: `${name}, private`, outside: types, inside: declaration, value, expected },
]);

const particular = [
  { name: 'const', inside: `const int3 t[3] = {${INTS}};`, value: 't[i].y', expected: 8 },
  { name: 'a compound literal', value: `(int3[]){${INTS}}[i].y`, expected: 8 },
  {
    name: 'an assigned compound literal',
    outside: 'typedef struct { int3 c; int r[3]; } S#;',
    inside: 'S# s; s = (S#){(int3)(1), {10, 20, 30}};',
    value: 's.r[i]',
    expected: 30,
  },
  {
    name: 'a constant row beside a variable one',
    inside: `int3 t[2][3] = {{(int3)(i)}, {${INTS}}};`,
    value: 't[i - 1][i].y + t[0][0].x',
    expected: 10,
  },
  {
    name: 'a null pointer beside a triple',
    outside: 'typedef struct { int3 c; global int* p; int r[3]; } S#;',
    inside: 'S# s = {(int3)(1), 0, {10, 20, 30}}, u = {(int3)(1), (global int*)0, {1, 2, 3}};',
    value: 's.r[i] + u.r[i] + (s.p != 0)',
    expected: 33,
  },
  {
    name: 'a helper and a loop',
    outside: `int sum#(int i) { int s = 0; for (int k = 0; k <= i; k++) { int3 t[3] = {${INTS}}; s += t[k].y; } return s; }`,
    value: 'sum#(i)',
    expected: 15,
  },
  {
    name: 'a name that is used again',
    outside: `static constant int3 t#[3] = {${INTS}}; typedef struct { int t#; } S#; int twice#(int t#) { return 2 * t#; }`,
    inside: 'S# s = {.t# = t#[i].x}; { int t# = 100; s.t# += t#; }',
    value: 'twice#(s.t# + t#[i].y)',
    expected: 230,
  },
  {
    name: 'a table that is used before it is defined',
    outside: `extern constant int3 t#[3]; int y#(int i) { return t#[i].y; } constant int3 t#[] = {${INTS}};`,
    value: 'y#(i) + t#[i].z',
    expected: 17,
  },
  {
    name: 'pointers to a table',
    outside: `constant int3 t#[3] = {${INTS}}; constant int3* constant p# = t#; int y#(constant int3* v) { return v->y; }`,
    value: 'p#[i].x + y#(&t#[i])',
    expected: 15,
  },
  {
    name: 'a private table made from a constant one',
    outside: `constant int3 t#[3] = {${INTS}};`,
    inside: 'int3 u[3] = {t#[2], t#[1], t#[0]};',
    value: 'u[i].y',
    expected: 2,
  },
  {
    name: 'functions that the driver defines as macros',
    outside: `constant uint3 t#[3] = {${rows('uint')}};\n@define APPLY#(f, x) f(x)\n`,
    inside: 'int3 u[3] = {as_int3(t#[i]), convert_int3(t#[i]), APPLY#(\nas_int3,\nt#[i])};',
    value: 'u[0].x + u[1].y + as_int(u[i].z + t#[i].x)',
    expected: 31,
  },
  {
    name: 'functions that only the driver knows',
    outside: `constant float3 t#[3] = {${rows('float')}};`,
    inside: 'float3 u[3] = {(float3)(get_work_dim()), fmax(t#[i], 0.0f), (float3)(1, 2, 3)};',
    value: 'fabs(t#[i].y) + u[i].z',
    expected: 11,
  },
  {
    name: 'a lone vector',
    outside: 'constant int3 v# = (int3)(1, 2, 3);',
    value: '((constant int*)&v#)[i]',
    expected: 3,
  },
];

/** Each has a `source` with the kernel `kernelName(global int* out, int i)`. The sources can be joined. */
export const forms = [...placed, ...particular].map(({ name, outside = '', inside = '', value, expected }, id) => ({
  name,
  expected,
  kernelName: `form_${id}`,
  source: unique(`${outside}\nkernel void form#(global int* out, int i) {\n  ${inside}\n  *out = ${value};\n}\n`, id),
}));
