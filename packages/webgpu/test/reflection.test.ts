import { describe, expect, test } from 'vitest';
import { define } from '../src/wgsl/defines.js';
import { reflectEntryPoints } from '../src/wgsl/reflect.js';

const MAIN = '@compute @workgroup_size(1) fn main() {}';

function parametersOf(text: string) {
  return reflectEntryPoints(text)[0].signature.parameters;
}

describe('constant expressions', () => {
  const declarations = `
    alias Count = u32;
    struct Pair { a: u32, b: f32 }
    const N = LATER - 1;
    const LATER = 4;
    const TILE = vec2(8, 4);
    const SIZES = array<u32, 2>(2, 9);
    const HALF: f32 = 1;
    override WIDTH: u32 = 16;`;

  test.each([
    ['7 / 2 * 2', 6],
    ['20 - 4 - 3', 13],
    ['N -1', 2],
    ['1 << N', 8],
    ['(~0u >> 28u)', 15],
    ['(WIDTH + 3) & ~3u', 16],
    ['0x1fu', 31],
    ['0xe+1', 15],
    ['u32(0x1p2)', 4],
    ['u32(0X1.8P+3f)', 12],
    ['u32(0x.8p4h)', 8],
    ['u32(0xa.f * 16)', 175],
    ['u32(2049h)', 2048],
    ['dot(TILE, vec2(2, 1))', 20],
    ['u32(length(vec2(3, 4)))', 5],
    ['u32(all(TILE > vec2(4))) + 2 * u32(any(TILE > vec2(4)))', 2],
    ['bitcast<u32>(2f) >> 23', 128],
    ['u32(bitcast<vec2f>(vec2(0x40400000u)).y)', 3],
    ['extractBits(0xf0u, 3, 3) - u32(-extractBits(0xf0, 3, 3))', 4],
    ['insertBits(0xffu, 2u, 4, 4)', 47],
    ['reverseBits(0x10000000u)', 8],
    ['u32(ldexp(mix(1, 3, 0.25), 2))', 6],
    ['TILE.x * TILE[1]', 32],
    ['(TILE * 2).yx.r', 8],
    ['vec3u(5).z', 5],
    ['SIZES[1]', 9],
    ['u32(ceil(HALF / 2 * 7))', 4],
    ['u32(Pair(3, 5).b / 2 * 4)', 10],
    ['Count(2.9)', 2],
    ['select(1, 5, N >= 3 && !false)', 5],
    ['clamp(WIDTH, 1, 8) | 1', 9],
    ['u32(log2(1024))', 10],
    ['firstLeadingBit(WIDTH) + countOneBits(7u)', 7],
  ])('%s is %i', (expression, value) => {
    const [{ signature }] = reflectEntryPoints(
      `${declarations} @compute @workgroup_size(${expression}, 2,) fn main() {}`,
    );
    expect(signature.groupSize).toEqual([value, 2, 1]);
  });
});

test('orders parameters by group, binding and member, and lays uniform blocks one after another', () => {
  const [{ signature }] = reflectEntryPoints(`
    enable f16, subgroups;
    requires unrestricted_pointer_parameters;
    diagnostic(off, derivative_uniformity);
    const_assert 1 < 2;
    /* a /* nested */ comment */
    @group(1) @binding(0) var<uniform> größe: vec2u;
    @group(0) @binding(ROWS * 2) var<storage, read_write> counts: array<atomic<u32>>;
    @binding(1) @group(0) var<uniform> params: Params;
    const ROWS = 2;
    alias Color = vec3<f16>;
    struct Params { scale: f32, @size(ROWS * 16) tint: Color, @align(32) turn: mat3x3f, rows: array<vec4u, ROWS + 1>, }
    ${MAIN}`);
  expect(signature.parameters).toMatchObject([
    { name: 'params.scale', offset: 0, type: { name: 'float' } },
    { name: 'params.tint', offset: 8, typeName: 'Color', type: { name: 'half3', size: 6 } },
    { name: 'params.turn', offset: 64, type: { length: 3, stride: 16 } },
    { name: 'params.rows', offset: 112, type: { length: 3, element: { name: 'uint4' } } },
    { name: 'counts', kind: 'buffer', writable: true, element: { name: 'uint' } },
    { name: 'größe', offset: 160, type: { name: 'uint2' } },
  ]);
  expect(signature.valueBytes).toBe(168);
});

test.each([
  ['array<vec3f>', 'float3', undefined],
  ['array<array<i32, 1 << 2>, 3>', 'int[4]', 48],
  ['array<vec2<u32>,>', 'uint2', undefined],
  ['array<Größe>', 'Größe', undefined],
  ['atomic<i32>', 'int', 4],
  ['Wrapped', 'float', undefined],
  ['Headed', undefined, 32],
])('a storage binding of %s takes %s', (type, element, minBytes) => {
  const [parameter] = parametersOf(`
    struct Wrapped { items: array<f32> }
    struct Headed { count: u32, items: array<vec4f> }
    struct Größe { länge: f32, maße: vec2f }
    @group(0) @binding(0) var<storage> data: ${type};
    ${MAIN}`);
  expect([parameter.element?.name, parameter.minBytes, parameter.writable]).toEqual([element, minBytes, false]);
});

test.each([
  ['_ = x[0];', true],
  ['helper();', true],
  ['let x = x[0];', true],
  ['{ let x = 1; } _ = x[0];', true],
  ['for (var x = 0; x < 2; x++) {} _ = x[0];', true],
  ['var<function> x = 1; x++;', false],
  ['for (var x = 0; x < 2; x++) { _ = x; }', false],
  ['_ = vec2(1, 2).x; // x', false],
  ['shadowed(1);', false],
])('whether `%s` uses the binding x: %s', (body, used) => {
  const [parameter] = parametersOf(`
    @group(0) @binding(0) var<storage> x: array<u32>;
    fn helper() { _ = &x; }
    fn shadowed(x: u32) { _ = x; }
    @compute @workgroup_size(1) fn main() { ${body} }`);
  expect(!parameter.optional).toBe(used);
});

test('counts the workgroup memory that each entry point uses', () => {
  const entryPoints = reflectEntryPoints(`
    override WIDTH = 8;
    var<workgroup> tile: array<f32, WIDTH * 2>;
    var<workgroup> done: bool;
    @compute @workgroup_size(WIDTH) fn both() { tile[0] = f32(done); }
    ${MAIN}`);
  expect(entryPoints.map(({ localMemoryBytes }) => localMemoryBytes)).toEqual([80, 0]);
});

describe('defines', () => {
  test('keep every line where it was', () => {
    const { text } = define('override A: u32 =\n1;\nfn f() {}', new Map(Object.entries({ A: '2', B: '3 // three' })));
    expect(text).toBe('override A: u32 =\n2;\nfn f() {}\nconst B = 3;');
  });

  test.each([
    ['A', '"7"', /no characters or strings/],
    ['F(x)', 'x', /no macros with parameters/],
  ])('refuse %s=%s, which only C has', (name, value, message) => {
    expect(() => define('', new Map([[name, value]]))).toThrow(message);
  });

  test.each(['', '1; fn other() {}'])('refuse %j, which is no expression', (value) => {
    expect(() => define('', new Map([['A', value]]))).toThrow(/one expression or type; A is/);
  });
});
