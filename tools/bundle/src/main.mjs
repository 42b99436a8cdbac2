#!/usr/bin/env node
/**
 * Run in a package, after tsc. Node takes about half a millisecond to load a file, which for packages of small modules
 * is much of the time to a first result. What is loaded lazily stays in chunks of its own, and nothing is minified.
 * Each chunk's source map leads through tsc's to the TypeScript, which it embeds.
 *
 * A module that several chunks need becomes a file of its own, however small. `bundleGroups` in package.json names such
 * modules that should share one file instead: `{ "common": ["errors", "runtime/options"] }`.
 * `shared-imports.mjs` gives the group named `common` a second use.
 *
 * A page pays for bytes where Node pays for files, so it is best served by other chunks. An entry point that has the
 * form `{ "node": "./dist/X.js", "default": "./dist/browser/X.js" }` is therefore bundled again, by `browserGroups`.
 * With `lazyOnlyInBrowsers`, only that build has lazy chunks.
 */
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { build } from 'rolldown';
import { chunkGroups } from './chunk-groups.mjs';
import { eagerImports } from './eager-imports.mjs';
import { inputSourceMaps } from './input-source-maps.mjs';
import { shareImports } from './shared-imports.mjs';

/**
 * @param {unknown} target A value of `exports` or `imports`.
 * @returns {string[]} The modules that it names.
 */
function modulesIn(target) {
  if (typeof target === 'string') return target.endsWith('.js') ? [target] : [];
  return Object.values(target ?? {}).flatMap(modulesIn);
}

const {
  exports,
  imports = {},
  bundleGroups = {},
  browserGroups = {},
  lazyOnlyInBrowsers,
} = JSON.parse(readFileSync('package.json', 'utf8'));

/**
 * @param {string[]} entries
 * @param {string} dir
 * @param {Record<string, string[]>} groups
 * @param {import('rolldown').Plugin[]} plugins
 */
async function bundle(entries, dir, groups, plugins = []) {
  const { output } = await build({
    input: Object.fromEntries(entries.map((path) => [path.replace(/^\.\/dist\/|\.js$/g, ''), path])),
    platform: 'neutral',
    plugins: [...plugins, otherPackages, inputSourceMaps],
    output: {
      format: 'esm',
      dir,
      comments: false,
      minifyInternalExports: false,
      sourcemap: true,
      codeSplitting: { groups: chunkGroups(groups) },
    },
    write: false,
  });
  return output;
}

/** @type {import('rolldown').Plugin} */
const otherPackages = {
  name: 'other-packages',
  resolveId: (specifier) => (specifier.startsWith('.') || isAbsolute(specifier) ? null : false),
};

/**
 * Takes in what `#host` and its like stand for in a browser, so that it can share a chunk with its importer.
 * @type {import('rolldown').Plugin}
 */
const browserImports = {
  name: 'browser-imports',
  resolveId(specifier, _importer, { kind }) {
    return kind === 'import-statement' && Object.hasOwn(imports, specifier)
      ? resolve(imports[specifier].default)
      : null;
  },
};

/**
 * @param {string} dir
 * @param {import('rolldown').RolldownOutput['output']} output
 */
function write(dir, output) {
  const codes = shareImports(output.filter((file) => file.type === 'chunk'));
  for (const file of output) {
    const path = join(dir, file.fileName);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, file.type === 'asset' ? file.source : (codes.get(file.fileName) ?? file.code));
  }
}

const BROWSER = './dist/browser/';
const entries = modulesIn([exports, imports]);
const browserEntries = entries.flatMap((path) => (path.startsWith(BROWSER) ? path.replace(BROWSER, './dist/') : []));
const output = await bundle(
  entries.filter((path) => !path.startsWith(BROWSER)),
  'dist',
  bundleGroups,
  lazyOnlyInBrowsers ? [eagerImports] : [],
);
const browserOutput =
  browserEntries.length > 0 && (await bundle(browserEntries, BROWSER, browserGroups, [browserImports]));

for (const file of readdirSync('dist', { recursive: true, encoding: 'utf8' })) {
  if (/\.js(\.map)?$/.test(file)) rmSync(join('dist', file));
}
write('dist', output);
if (browserOutput) write(BROWSER, browserOutput);
