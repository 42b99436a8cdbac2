import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ArgumentError, BuildError, PluginRegistry } from '../dist/index.js';
import { openToys, ToyDevice, toyLanguage, toyPlugin } from './toy.js';

function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'kernelport é '));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** The source that the driver is given for `main.toy`. */
async function expand(files, options = {}, language = toyLanguage) {
  const toy = new ToyDevice();
  const folder = folderWith(files);
  const context = await new PluginRegistry([toyPlugin([toy], language)]).createContext({ cache: false });
  await (await context.loadProgram(join(folder, 'main.toy'))).build(
    typeof options === 'function' ? options(folder) : options,
  );
  return toy.compiled[0];
}

const count = ({ text }, word) => text.split(word).length - 1;
const guarded = (name, body) => `// ${name}\n#ifndef ${name}\n#define ${name}\n${body}\n#endif\n`;

test('includes are found beside their file, then on the include paths, and through macros', async () => {
  const files = {
    'main.toy':
      '#include "sub/a.h"\n  #  include <b.h> /* two\nlines */\n#define NAME "c.h"\n#include NAME\n#include GIVEN',
    'sub/a.h': '#include "c.h"',
    'sub/c.h': 'inner',
    'c.h': 'outer',
    'my headers/b.h': 'searched',
  };
  const { text } = await expand(files, (folder) => ({
    options: `-I "${folder}/my headers"`,
    defines: { GIVEN: '<b.h>' },
  }));
  expect(text.match(/inner|outer|searched/g)).toEqual(['inner', 'searched', 'outer', 'searched']);
});

test('an include may separate folders with backslashes', async () => {
  const { text } = await expand({ 'main.toy': '#include "sub\\a.h"', 'sub/a.h': 'found' });
  expect(text).toContain('found');
});

test('an include in a comment is left alone, and a missing one is left for the compiler to judge', async () => {
  const { text } = await expand({
    'main.toy': '/*\n#include "a.h"\n*/\n// \\\n#include "a.h"\n"/*"\n#if 0\n#include "b.h"\n#endif',
    'a.h': 'body',
  });
  expect(text).not.toContain('body');
  expect(text).toContain('#if 0\n#error cannot find the include file "b.h"\n#endif');
});

test('a backslash joins lines even with spaces after it', async () => {
  const main = '#include \\ \n  "a.h"\n#define QUOTE(include) \\\t\n  #include';
  const source = await expand({ 'main.toy': main, 'a.h': 'body' });
  expect([count(source, 'body'), count(source, '#error')]).toEqual([1, 0]);
});

test('a comment or a line of megabytes hides no include', async () => {
  const main = `/*${'*'.repeat(4e6)}/${' '.repeat(4e6)}#include "a.h"`;
  expect((await expand({ 'main.toy': main, 'a.h': 'body' })).text).toBe('body\n');
});

test('guarded headers that all include one another are each taken once', async () => {
  const names = Array.from({ length: 40 }, (_, i) => `H${i}`);
  const all = names.map((name) => `#include "${name}.h"`).join('\n');
  const headers = names.map((name, i) => [
    `${name}.h`,
    i % 2 ? guarded(name, `${all}\nbody`) : `#pragma once\n${all}\nbody`,
  ]);
  expect(count(await expand({ 'main.toy': all, ...Object.fromEntries(headers) }), 'body')).toBe(40);
});

test('a header is taken again after a branch that may be compiled out, an #undef of its guard, or with no guard', async () => {
  const files = { 'g.h': guarded('G', 'guarded'), 'plain.h': 'plain' };
  const twice = (between) => `${between}\n#include "g.h"\n#include "g.h"\n#include "plain.h"\n#include "plain.h"`;
  const branched = await expand({
    ...files,
    'main.toy': twice('#if A\n#include "g.h"\n#else\n#include "g.h"\n#endif'),
  });
  expect([count(branched, 'guarded'), count(branched, 'plain')]).toEqual([3, 2]);
  expect(count(await expand({ ...files, 'main.toy': twice('#include "g.h"\n#undef G') }), 'guarded')).toBe(2);
});

test('runaway includes are refused with the limit', async () => {
  expect((await expand({ 'main.toy': '#include "main.toy"' })).text).toContain(
    '#error includes are nested more than 64 deep',
  );
  await expect(expand({ 'main.toy': '#include "main.toy"\n#include "main.toy"' })).rejects.toThrow(
    /more than 10000 times/,
  );
});

test('a language with no preprocessor takes a file once, and fails on a missing one', async () => {
  const plain = { ...toyLanguage, preprocessor: false };
  expect(count(await expand({ 'main.toy': '#include "a.h"\n#include "a.h"', 'a.h': 'body' }, {}, plain), 'body')).toBe(
    1,
  );
  await expect(expand({ 'main.toy': '\n#include "a.h"' }, {}, plain)).rejects.toMatchObject({
    diagnostics: [{ line: 2 }],
  });
});

test("an error is shown at the user's line, whatever the file's line endings", async () => {
  const error = await expand({ 'main.toy': '\uFEFFone\r\n#include "a.h"', 'a.h': '// é\r\n\t oops\r\n' }).catch(
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(BuildError);
  expect(error.diagnostics).toMatchObject([
    { file: expect.stringMatching(/a\.h$/), line: 2, column: 3, message: 'no oops' },
  ]);
  expect(error.log).toMatch(/a\.h:2:3: error: no oops\n {4}2 \| \t oops\n {6}\| \t \^$/);
});

test('options are split like words, and defines never reach the driver as options', async () => {
  const source = await expand(
    { 'main.toy': '' },
    { options: `-DB -D A="1 + 2" -D S=\\"s\\" -DX=1 -U X -fast`, defines: { B: 2n } },
  );
  expect([source.flags, source.text.trim()]).toEqual([['-fast'], '#define A 1 + 2\n#define B 2\n#define S "s"']);
});

test.each([
  [`-D A='7'`, `'7'`],
  [`-DA=' '`, `' '`],
  [`-D A='"'`, `'"'`],
  [String.raw`-D A='\''`, String.raw`'\''`],
  [String.raw`-D A='\\'`, String.raw`'\\'`],
  [String.raw`-D A=('\x41'+'\n')`, String.raw`('\x41'+'\n')`],
  [`-D "A='7' + 1"`, `'7' + 1`],
  [`-D 'A=7'`, '7'],
  [`-D A='1 + 2'`, '1 + 2'],
  [`-D A='"a b"'`, '"a b"'],
  [String.raw`-D A=\"it's a\tb\"`, String.raw`"it's a\tb"`],
  [`-D A='"/*"'`, '"/*"'],
])('%s defines A as %s', async (options, value) => {
  const { text, flags } = await expand({ 'main.toy': '' }, { options: `${options} -x='7'` });
  expect([text.trim(), flags]).toEqual([`#define A ${value}`, ['-x=7']]);
});

test('a file is analysed with no device: its includes and defines count, and errors are at its lines', async () => {
  const folder = folderWith({ 'main.toy': '#include "a.h"', 'a.h': 'body', 'bad.toy': '\n#include "absent.h"' });
  const reflect = async ({ text }) => [{ name: text.match(/#define.*|body/g).join(), parameters: [], valueBytes: 0 }];
  const registry = new PluginRegistry([toyPlugin([], { ...toyLanguage, preprocessor: false, reflect })]);
  const { kernels } = await registry.analyze(join(folder, 'main.toy'), { options: '-D N=2' });
  expect(kernels.map(({ name }) => name)).toEqual(['body,#define N 2']);
  await expect(registry.analyze(join(folder, 'bad.toy'))).rejects.toMatchObject({ diagnostics: [{ line: 2 }] });
  await expect(registry.analyze(join(folder, 'main.toy'), { translateTo: 'x' })).rejects.toThrow(
    /translates toy to "x"/,
  );
  await expect(registry.analyze(join(folder, 'main.toy'), { language: 'x' })).rejects.toThrow(/Unknown language "x"/);
});

test.each([
  { defines: { A: `'"' /* "` } },
  { defines: { A: '1 ??/' } },
  { defines: { A: '1\nkernel' } },
  { defines: { A: '1 /*' } },
  { defines: { A: '1 \\' } },
  { defines: { 'A B': 1 } },
  { defines: { A: {} } },
  { options: '-D' },
  { options: '-I "open' },
  { define: { A: 1 } },
])('refuses the options %j', async (options) => {
  await expect(expand({ 'main.toy': '' }, options)).rejects.toThrow(ArgumentError);
});

test('a file that is not UTF-8 text is refused by name', async () => {
  await expect(expand({ 'main.toy': Buffer.from('kernel', 'utf16le') })).rejects.toThrow(
    /main\.toy: it holds NUL bytes/,
  );
});

test('one program is compiled once, whatever the order of its options, and idle ones are bounded', async () => {
  const toy = new ToyDevice();
  const { context } = await openToys([toy], { cache: { directory: folderWith() } });
  const build = (text, options) => context.createProgram(text, { language: 'toy' }).build({ options });
  await Promise.all([build('a', '-x -y -DA -DB'), build('a', '-DB -y -DA -x')]);
  expect(toy.compiled).toHaveLength(2);
  for (let i = 0; i < 100; i++) (await build(`${i}`)).dispose();
  await context.dispose();
  expect(toy.programs).toBe(2 + 32);
});

test('the disk cache serves another context, stays within its bound, and leaves other files alone', async () => {
  const directory = folderWith({ 'notes.txt': 'x'.repeat(5000) });
  const open = async (maxBytes) => {
    const toy = new ToyDevice();
    return { toy, ...(await openToys([toy], { cache: { directory, maxBytes } })) };
  };
  await (await open()).context.dispose();
  const { toy, context } = await open(3000);
  expect(toy.compiled).toEqual([]);
  for (let i = 0; i < 20; i++) await context.createProgram(`${i}`, { language: 'toy' }).build();
  await context.dispose();
  expect(readdirSync(directory)).toContain('notes.txt');
  expect(readdirSync(directory).length).toBeLessThan(8);
});

test('a program built for some devices says so, and an aborted build changes nothing', async () => {
  const { context } = await openToys([new ToyDevice(), new ToyDevice()]);
  const [first, second] = context.devices;
  const program = await context.createProgram('add', { language: 'toy' }).build({ devices: [second] });
  const controller = new AbortController();
  const aborted = program.build({ signal: controller.signal });
  expect(program.getBuildStatus(first)).toBe('in-progress');
  controller.abort('enough');
  await expect(aborted).rejects.toBe('enough');
  expect([program.getBuildStatus(first), program.getBuildStatus(second), program.devices]).toEqual([
    'none',
    'success',
    [second],
  ]);
  const x = context.createBuffer('int', 1);
  expect(program.createKernel('add').launch([x, x, 1], { global: 1 }).device).toBe(second);
  expect(() => program.createKernel('add').launch([x, x, 1], { global: 1, device: first })).toThrow(
    /was built for toy:0:1/,
  );
});

test('a damaged, foreign or newer binary is refused before a driver sees it', async () => {
  const { context, program } = await openToys([new ToyDevice()]);
  const [binary] = await program.getBinaries();
  const load = (bytes) => () => context.createProgramFromBinaries([bytes]);
  expect(load(binary.with(40, 0))).toThrow(/damaged/);
  expect(load(binary.subarray(0, -1))).toThrow(/damaged or cut short/);
  expect(load(binary.with(4, 9))).toThrow(/format 9/);
  expect(load(new Uint8Array(99))).toThrow(/not a Kernelport program binary/);
});

test('headers in memory win over files, and find one another as files do', async () => {
  const files = {
    'main.toy': '#include "a.h"\n#include <lib/b.h>\n#include "lib/b.h"\n#include "disk.h"',
    'a.h': 'shadowed',
    'disk.h': 'disk',
  };
  const headers = {
    './a.h': '\uFEFFfirst\r\n',
    'lib/b.h': '#pragma once\n#include "c.h"\n#include "../c.h"',
    'lib/c.h': 'inner',
    'c.h': 'outer',
  };
  const source = await expand(files, { headers });
  expect(source.text.match(/^(?:shadowed|first|inner|outer|disk)$/gm)).toEqual(['first', 'inner', 'outer', 'disk']);
  expect(source.locate(source.text.split('\n').indexOf('inner') + 1)).toEqual({ file: 'lib/c.h', line: 1 });
});

test.each([[['a.h']], [new Map()], [{ 'a.h': 1 }], [{ 'a.h': '\0' }]])(
  'build refuses the headers %j',
  async (headers) => {
    await expect(expand({ 'main.toy': '' }, { headers })).rejects.toThrow(/header.* must be/);
  },
);

test('a file that a bundler has inlined builds, and is told why its includes are missing', async () => {
  const toy = new ToyDevice();
  const context = await new PluginRegistry([toyPlugin([toy])]).createContext({ cache: false });
  const url = `data:application/octet-stream;base64,${btoa('body\n#include "a.h"')}`;
  await (await context.loadProgram(new URL(url))).build();
  expect(toy.compiled[0].text).toMatch(/body\n#error cannot find the include file "a\.h".*unplugin.*headers/);
  expect([...toy.compiled[0].files.keys()]).toEqual(['<inlined file>']);
});

test("a server's web page is not taken for a kernel file or an include", async () => {
  const files = { '/main.toy': '#include "a.h"\n#include "b.h"', '/lib/b.h': 'found' };
  const server = createServer(({ url }, response) => response.end(files[url] ?? '<!doctype html>'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const site = `http://127.0.0.1:${server.address().port}`;
  const toy = new ToyDevice();
  const context = await new PluginRegistry([toyPlugin([toy])]).createContext({ cache: false });
  await (await context.loadProgram(`${site}/main.toy`)).build({ includePaths: [`${site}/lib`] });
  expect(toy.compiled[0].text).toMatch(/#error cannot find the include file "a\.h".*index\.html.*\nfound/);
  await expect(context.loadProgram(`${site}/other.toy`)).rejects.toThrow(/other\.toy.*index\.html/);
});
