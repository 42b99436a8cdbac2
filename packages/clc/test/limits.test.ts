import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { compile } from '../src/compile.js';
import { limits } from '../src/limits.js';
import { limits as deviceLimits } from './back/wgsl/translate.js';
import { inKernel, messagesOf, moduleOf } from './front/helpers.js';

const repeat = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, i) => line(i)).join('\n');
const nest = (open: string, middle: string, close: string, depth: number) =>
  open.repeat(depth) + middle + close.repeat(depth);
const nestings: [string, (depth: number) => string][] = [
  ['parentheses', (depth) => inKernel(`${nest('(', 'n', ')', depth)};`)],
  ['blocks', (depth) => inKernel(nest('{', '', '}', depth))],
  ['else if', (depth) => inKernel(`${'if (n) n++; else '.repeat(depth)};`)],
  ['loops', (depth) => inKernel(`${'while (n--) '.repeat(depth)};`)],
  ['switches', (depth) => inKernel(`${'switch (n) case 1: '.repeat(depth)}n++;`)],
  ['negations', (depth) => inKernel(`n = ${'!'.repeat(depth)}n;`)],
  ['casts', (depth) => inKernel(`n = ${'(int)'.repeat(depth)}n;`)],
  ['assignments', (depth) => inKernel(`${'n += '.repeat(depth)}1;`)],
  ['conditionals', (depth) => inKernel(`n = ${'n ? n++ : '.repeat(depth)}1;`)],
  ['indices', (depth) => inKernel(`n = ${nest('out[', 'n', ']', depth)};`)],
  ['calls', (depth) => inKernel(`n = ${nest('get_local_id(', 'n', ')', depth)};`)],
  ['swizzles', (depth) => inKernel(`int2 v; v${'.yx'.repeat(depth)} = 1;`)],
  ['braces', (depth) => inKernel(`int a = ${nest('{', '1', '}', depth)};`)],
  ['declarators', (depth) => inKernel(`int ${nest('(', 'a', ')', depth)};`)],
  ['pointers', (depth) => inKernel(`int ${'*'.repeat(depth)}a;`)],
  ['structs', (depth) => inKernel(nest('struct {', 'int a;', '} a;', depth))],
  ['typedefs', (depth) => `typedef int t0;${repeat(depth, (i) => `typedef struct { t${i} a; } t${i + 1};`)}`],
  ['macro arguments', (depth) => `#define f(x) x\n${nest('f(', '', ')', depth)}`],
  ['conditions', (depth) => `#if ${nest('(', '1', ')', depth)}\n#endif`],
];

test.each(nestings)('%s may nest 240 deep, and are refused far past that', (_, program) => {
  moduleOf(program(240));
  expect(messagesOf(program(20_000))[0]).toMatch(/nested more than 256|limit of \d+ tokens/);
});

/** Helpers that each call the one before from inside `wrap`, ten times over, until there are `depth` of those in all. */
function throughCalls(wrap: (inner: string) => string, innermost: string, depth: number): string {
  const helpers = [`void f0(global int* out, int n) { ${innermost} }`];
  for (let left = depth; left > 0; left -= 10) {
    let body = `f${helpers.length - 1}(out, n);`;
    for (let i = 0; i < Math.min(left, 10); i++) body = wrap(body);
    helpers.push(`void f${helpers.length}(global int* out, int n) { ${body} }`);
  }
  return helpers.join('\n') + inKernel(`f${helpers.length - 1}(out, n);`);
}

const FUNCTION_LIMIT = `nest too deeply here: the limit is ${limits.functionDepth} levels`;
const KERNEL_LIMIT = `of 'k' nest too deeply: the limit is ${limits.kernelDepth} levels`;
const inIf = (inner: string) => `if (out[get_global_id(0)]) ${inner}`;

/** What nests more deeply than its text shows, with the limit that it meets. */
const hiddenNestings: [string, (depth: number) => string, string][] = [
  [
    'postfix operators on nested operands',
    (depth) => inKernel(`int2 v = n; v = ${nest('(', 'v', `${'.yx'.repeat(10)})`, depth)};`),
    'nested more than 256',
  ],
  [
    'jumps backwards',
    (depth) => inKernel(`${repeat(depth, (i) => `if (n) l${i}:`)} { ${repeat(depth, (i) => `if (n--) goto l${i};`)} }`),
    FUNCTION_LIMIT,
  ],
  ['branches through calls', (depth) => throughCalls(inIf, '*out = 1;', depth), KERNEL_LIMIT],
  ['loops through calls', (depth) => throughCalls((inner) => `while (n--) ${inner}`, '*out = 1;', depth), KERNEL_LIMIT],
  [
    'expressions through calls',
    (depth) =>
      `int f0(int n) { return n; }
      ${repeat(depth, (i) => `int f${i + 1}(int n) { return ${'n ? 2 : '.repeat(20)}f${i}(n); }`)}
      ${inKernel(`*out = f${depth}(n);`)}`,
    KERNEL_LIMIT,
  ],
  [
    'constants that point to constants',
    (depth) =>
      `typedef struct Link { constant struct Link* next; int value; } Link;
      constant Link l0 = {0, 1};
      ${repeat(depth, (i) => `constant Link l${i + 1} = {&l${i}, 2};`)}
      ${inKernel(`*out = l${depth}.next->value;`)}`,
    KERNEL_LIMIT,
  ],
];

/** The greatest depth at which a program builds. */
function deepest(program: (depth: number) => string): number {
  let [good, bad] = [1, 2];
  while (compile({ text: program(bad) }).module) [good, bad] = [bad, 2 * bad];
  while (bad - good > 1) {
    const middle = (good + bad) >> 1;
    if (compile({ text: program(middle) }).module) good = middle;
    else bad = middle;
  }
  return good;
}

test.each(hiddenNestings)('%s are counted', (_, program, message) => {
  expect(messagesOf(program(deepest(program) + 1))).toEqual([expect.stringContaining(message)]);
});

/** What comes of each source in each back end, on a stack a little smaller than the 500 KB of a browser's worker. */
function outcomesInSmallStack(sources: Record<string, string>): Record<string, { wasm: string; wgsl: string }> {
  const script = fileURLToPath(new URL('compile-all.mjs', import.meta.url));
  // Optimised functions take less stack, and a first build has none.
  const output = execFileSync(process.execPath, ['--stack-size=470', '--no-opt', script], {
    input: JSON.stringify({ sources, limits: deviceLimits }),
    encoding: 'utf8',
  });
  return JSON.parse(output);
}

test("the deepest program of each kind goes through every stage in a worker's stack", () => {
  const programs = [...nestings, ...hiddenNestings].map(([name, program]) => [name, program(deepest(program))]);
  const barrier = 'barrier(CLK_LOCAL_MEM_FENCE);';
  const inSwitch = (inner: string) => `switch (n) case 1: ${inner}`;
  const outcomes = outcomesInSmallStack({
    ...Object.fromEntries(programs),
    'a barrier through calls': throughCalls(inSwitch, barrier, 255),
    'a barrier too deep to inline': throughCalls(inIf, barrier, 500),
  });
  const { 'a barrier too deep to inline': refused, ...accepted } = outcomes;
  expect(refused.wasm).toContain(`more than the limit of ${limits.functionDepth} levels of nesting`);
  expect(Object.keys(accepted)).toHaveLength(programs.length + 1);
  for (const [name, { wasm, wgsl }] of Object.entries(accepted)) {
    expect(wasm, name).toBe('compiled');
    // WGSL's own limits on nesting are lower.
    expect(wgsl, name).toMatch(/^compiled$|WebGPU allows|WGSL allows/);
  }
});

test('a pointer counts the depth of a struct that was defined after it', () => {
  const declarations = repeat(300, (i) => `typedef struct s${i}* p${i};`);
  const definitions = repeat(299, (i) => `struct s${i + 1} { struct s${i}* inner; };`);
  expect(messagesOf(`${declarations} struct s0 { int a; }; ${definitions}`)[0]).toContain('nested more than 256');
});

test.each([
  ['a long sum', inKernel(`n = n${' + n * 2'.repeat(20_000)};`)],
  ['a long condition', inKernel(`n = n${' && n'.repeat(20_000)};`)],
  ['a long #if', `#if 1${' + 1'.repeat(20_000)}\n#endif`],
  ['a long chain of macros', `${repeat(20_000, (i) => `#define m${i} m${i + 1}`)}\n${inKernel('int m0;')}`],
  ['a long fall-through', inKernel(`switch (n) { ${repeat(5000, (i) => `case ${i}: n++;`)} }`)],
  ['many labels', inKernel(repeat(5000, (i) => `l${i}: if (n++) goto l${(i * 7) % 5000};`))],
  ['a large table', `constant int t[] = {${'1,'.repeat(200_000)}};${inKernel('n = t[n];')}`],
])('%s is fine', (_, text) => {
  expect(moduleOf(text).kernels.length).toBeLessThan(2);
});

test.each(
  [
    [' '.repeat(limits.sourceLength + 1), 'the limit is 16777216'],
    [
      `#define m0 x\n${repeat(60, (i) => `#define m${i + 1} m${i} m${i}`)}\nm60`,
      '62:1 error: macros expand past the limit',
    ],
    [`#define d(x) x##x\n#define e(x) d(x)\n${nest('e(', 'a', ')', 60)}`, 'limit of 1000000 tokens'],
    [`void f0() {}${repeat(5000, (i) => `void f${i + 1}() { f${i}(); }`)}`, 'calls are nested more than 128'],
    ['typedef int big[1 << 20][1 << 20];', 'the limit is 1073741824'],
    ['constant char t[] = {[1 << 29] = 1};', 'cannot initialize element 536870912'],
    [`typedef int t0;${repeat(60, (i) => `typedef union { t${i} a, b; } t${i + 1};`)}`, 'more than 65536 fields'],
  ].map(([text, message]) => [message, text]),
)('says %j', (message, text) => {
  expect(messagesOf(text)).toEqual([expect.stringContaining(message)]);
});

test('stops after twenty errors', () => {
  expect(messagesOf(inKernel('break;'.repeat(1000)))).toHaveLength(limits.diagnostics);
});
