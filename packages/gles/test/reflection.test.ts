import { expect, test } from 'vitest';
import { findDeclarations } from '../src/glsl/declarations.js';
import { evaluate } from '../src/glsl/integers.js';
import { glsl } from '../src/glsl/language.js';
import { parseLog } from '../src/glsl/log.js';
import { reflect } from '../src/glsl/reflect.js';

function interfaceOf(text: string) {
  return reflect(findDeclarations(text, { GL_ES: '1' }), [8, 1, 1]);
}

test('names parameters as their author did, in the order of their binding points', () => {
  const { signature, localMemoryBytes } = interfaceOf(`
    #define INPUT(name, place) layout(std430, binding = place) readonly buffer name##_block { float name[]; };
    #
    precision highp float;
    layout(local_size_x = 8) in;
    layout(std140) uniform;
    const int FIRST = 1, PAIR = FIRST * 2;
    uniform highp vec2 shift, unused[PAIR];
    layout(std430, binding = FIRST + 2) buffer Out { uvec2 items[]; } result;
    INPUT(x, PAIR)
    #ifndef GL_ES
    uniform float absent;
    #endif
    layout(binding = FIRST) uniform Params { bool on; float weights[2]; mat2 turn; } params;
    layout(std430, binding = 4) buffer Headed { uint count; vec4 rest[]; };
    uniform sampler2D picture;
    shared float tile[gl_WorkGroupSize.x * 2u];
    float[2] pair(float);
    void main() { result.items[0] = uvec2(shift * x[0] * params.turn * tile[0]); }`);
  expect(signature.parameters).toMatchObject([
    { name: 'params.on', offset: 0, type: { name: 'uint' } },
    { name: 'params.weights', offset: 16, type: { stride: 16 } },
    { name: 'params.turn', offset: 48, size: 32 },
    { name: 'x', writable: false, element: { name: 'float' } },
    { name: 'result', writable: true, element: { name: 'uint2' } },
    { name: 'Headed', minBytes: 16, optional: true },
    { name: 'shift', offset: 80, type: { name: 'float2' } },
    { name: 'unused', size: 16, optional: true },
    { name: 'picture', kind: 'unsupported', optional: true },
  ]);
  expect(signature.parameters.filter(({ optional }) => optional)).toHaveLength(3);
  expect(localMemoryBytes).toBe(64);
});

test('a std140 storage array of scalars does not pass for a packed one', () => {
  const [{ element }] = interfaceOf('layout(std140) buffer B { float x[]; };').signature.parameters;
  expect(element).toMatchObject({ kind: 'struct', size: 16 });
});

test.each([
  ['buffer B { float x[]; };', /'B' needs layout\(std430\)/],
  ['uniform U { float a; };', /'U' needs layout\(std140\)/],
  ['layout(std140, row_major) uniform U { mat2 m; };', /column-major/],
  ['layout(std430) buffer A { int a; }; layout(std430) buffer B { int b; };', /'B' needs a binding of its own/],
  ['uniform float a[int(sqrt(4.0)) | 1];', /more than integer arithmetic/],
])('refuses %s', (text, message) => {
  expect(() => interfaceOf(text)).toThrow(message);
});

test.each([
  ['7 / 2 * 2 - 1 - 1', 4],
  ['( N + 3u ) & ~ 3', 8],
  ['max ( 010 , 0x4 ) << 1', 16],
  ['N > 1 ? 2 : 3', Number.NaN],
  ['unknown | 1', Number.NaN],
])('%s is %d', (expression, value) => {
  expect(evaluate(expression.split(' '), new Map([['N', 5]]))).toBe(value);
});

test('puts #version first, and knows where each line came from', () => {
  const { text, origins } = glsl.define('// é\n#version 320 es\n#define A 1 /* a\nb */ + 2', new Map([['N', '4']]));
  expect(text.split('\n').map((line) => line.replace(/ +/g, ' ').trim())).toEqual([
    '#version 320 es',
    '#define N 4',
    '',
    '',
    '#define A 1 \\',
    '+ 2',
  ]);
  expect(origins).toEqual([2, 0, 1, 2, 3, 4]);
});

test.each([
  ["0:12(5): error: `x' undeclared", ['error', 12, 5, "`x' undeclared"]],
  ['0:3(1): preprocessor error: #error no', ['error', 3, 1, '#error no']],
  ['0(7) : warning C7050: "x" might be used', ['warning', 7, 0, '"x" might be used']],
  ['ERROR: 0:9: S0002: Undeclared', ['error', 9, 0, 'S0002: Undeclared']],
  ['error: too much shared memory', ['error', 0, 0, 'too much shared memory']],
])('reads the log line %s', (line, parts) => {
  expect(parseLog(`Compute info\n${line}\n`).map(Object.values)).toEqual([parts]);
});
