/** Enforces the table of docs/architecture.md: which package may import which. */
import { posix } from 'node:path';
import { parseSync } from 'oxc-parser';
import { expect, test } from 'vitest';
import { filesMatching, read } from './files.js';

const CORE = ['core', 'core/plugin'];
const CLC = ['clc', 'clc/internal'];
const MAY_IMPORT = {
  core: [],
  'device-filter': CORE,
  'opencl-native': [...CORE, 'clc/internal'],
  webgpu: CORE,
  'assert-print': [...CORE, ...CLC],
  clc: CORE,
  wasm: [...CORE, ...CLC],
  gles: CORE,
  algorithms: CORE,
  conformance: CORE,
  unplugin: [...CORE, 'assert-print', 'clc', 'wasm', 'webgpu', 'gles'],
  cli: 'any',
};

/** The entries of clc that hold only its front end. */
const FRONT_END_ENTRY = /^@kernelport\/clc\/internal\/(language|native|reflect|tokens)$/;

function importsOf(path, text) {
  const { staticImports, staticExports, dynamicImports } = parseSync(path, text).module;
  return [
    ...staticImports.map(({ moduleRequest }) => moduleRequest.value),
    ...staticExports.flatMap(({ entries }) => entries.flatMap(({ moduleRequest }) => moduleRequest?.value ?? [])),
    ...dynamicImports.flatMap(
      ({ moduleRequest: { start, end } }) => /^'(.*)'$/.exec(text.slice(start, end))?.[1] ?? [],
    ),
  ];
}

/** Why a source file may not import a specifier, if it may not. */
function objection(path, specifier) {
  const [area, folder] = path.split('/');
  if (specifier.startsWith('.')) {
    const leavesFrontEnd =
      /^packages\/clc\/src\/(front|ir)\//.test(path) &&
      /^packages\/clc\/src\/(back|compilers|translator|worker)\//.test(posix.join(path, '..', specifier));
    if (leavesFrontEnd) return "clc's front end is also used on its own";
    return posix.join(path, '..', specifier).startsWith(`${area}/${folder}/`) ? undefined : 'it leaves its package';
  }
  if (specifier.startsWith('node:')) {
    const isNodeHost = /^packages\/core\/src\/(host|timers)\/(node|disk-cache)\.ts$/.test(path);
    return folder === 'core' && !isNodeHost ? 'core uses Node only behind the export condition' : undefined;
  }
  const [, entry] = /^@kernelport\/([^/]+(?:\/[^/]+)?)/.exec(specifier) ?? [];
  if (entry === undefined) return undefined;
  if (area === 'apps') return entry.endsWith('/internal') ? 'apps use published entry points' : undefined;
  if (folder === 'opencl-native' && entry.startsWith('clc') && !FRONT_END_ENTRY.test(specifier)) {
    return "it may use only clc's front end";
  }
  return MAY_IMPORT[folder] === 'any' || MAY_IMPORT[folder].includes(entry) ? undefined : 'the table does not allow it';
}

const objectionsTo = (path, text) =>
  importsOf(path, text).flatMap((specifier) => {
    const reason = objection(path, specifier);
    return reason ? [`${path} imports ${specifier}: ${reason}`] : [];
  });

test('the table names every package', () => {
  const folders = filesMatching(/^packages\/[^/]+\/package\.json$/).map((path) => path.split('/')[1]);
  expect(folders.sort()).toEqual(Object.keys(MAY_IMPORT).sort());
});

test('no source file crosses a boundary', () => {
  const sources = filesMatching(/^(packages|apps)\/[^/]+\/src\/.*\.ts$/);
  expect(sources.length).toBeGreaterThan(100);
  expect(sources.flatMap((path) => objectionsTo(path, read(path)))).toEqual([]);
});

test('no package depends on one that it may not import', () => {
  for (const [folder, allowed] of Object.entries(MAY_IMPORT).filter(([, allowed]) => allowed !== 'any')) {
    const { dependencies = {}, peerDependencies = {} } = JSON.parse(read(`packages/${folder}/package.json`));
    const own = Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => name.startsWith('@kernelport/'));
    expect(own.filter((name) => !allowed.some((entry) => `@kernelport/${entry.split('/')[0]}` === name))).toEqual([]);
    expect(dependencies, `core is a peer of ${folder}`).not.toHaveProperty('@kernelport/core');
  }
});

test.each([
  ['packages/core/src/a.ts', "import { readFile } from 'node:fs';"],
  ['packages/webgpu/src/a.ts', "export { compile } from '@kernelport/clc/internal';"],
  ['packages/gles/src/a.ts', "await import('../../core/src/runtime/stream.js');"],
  ['packages/opencl-native/src/a.ts', "import { compile } from '@kernelport/clc/internal/wasm';"],
  ['packages/clc/src/front/a.ts', "import { writeModule } from '../back/wgsl/write/writer.js';"],
  ['apps/quickstart/src/a.ts', "import type { Token } from '@kernelport/clc/internal';"],
])('catches %s with %s', (path, text) => {
  expect(objectionsTo(path, text)).toHaveLength(1);
});
