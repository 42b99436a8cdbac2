#!/usr/bin/env node
/**
 * Run in a package, after tsc. Node takes about half a millisecond to load a file, which for packages of small modules
 * is much of the time to a first result. What is loaded lazily stays in chunks of its own, and nothing is minified.
 * Each chunk's source map leads through tsc's to the TypeScript, which it embeds.
 *
 * A module that several chunks need becomes a file of its own, however small. `bundleGroups` in package.json names such
 * modules that should share one file instead: `{ "common": ["errors", "runtime/options"] }`.
 * `shared-imports.mjs` gives the group named `common` a second use.
 */
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { build } from 'rolldown';
import { chunkGroups } from './chunk-groups.mjs';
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

const { exports, imports = {}, bundleGroups = {} } = JSON.parse(readFileSync('package.json', 'utf8'));
const entries = modulesIn([exports, imports]);
const groups = chunkGroups(bundleGroups);
const { output } = await build({
  input: Object.fromEntries(entries.map((path) => [path.replace(/^\.\/dist\/|\.js$/g, ''), path])),
  external: (specifier) => !specifier.startsWith('.') && !isAbsolute(specifier),
  platform: 'neutral',
  plugins: [inputSourceMaps],
  output: { format: 'esm', comments: false, minifyInternalExports: false, sourcemap: true, codeSplitting: { groups } },
  write: false,
});

for (const file of readdirSync('dist', { recursive: true, encoding: 'utf8' })) {
  if (/\.js(\.map)?$/.test(file)) rmSync(join('dist', file));
}
for (const [fileName, code] of shareImports(output.filter((file) => file.type === 'chunk'))) {
  writeFileSync(join('dist', fileName), code);
}
for (const file of output) if (file.type === 'asset') writeFileSync(join('dist', file.fileName), file.source);
