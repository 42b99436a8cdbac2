#!/usr/bin/env node
/**
 * Run in a package, after tsc. Node takes about half a millisecond to load a file, which for packages of small modules
 * is much of the time to a first result. What is loaded lazily stays in chunks of its own, and nothing is minified.
 */
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { build } from 'rolldown';

/**
 * @param {unknown} target A value of `exports` or `imports`.
 * @returns {string[]} The modules that it names.
 */
function modulesIn(target) {
  if (typeof target === 'string') return target.endsWith('.js') ? [target] : [];
  return Object.values(target ?? {}).flatMap(modulesIn);
}

const { exports, imports = {} } = JSON.parse(readFileSync('package.json', 'utf8'));
const entries = modulesIn([exports, imports]);
const { output } = await build({
  input: Object.fromEntries(entries.map((path) => [path.replace(/^\.\/dist\/|\.js$/g, ''), path])),
  external: (specifier) => !specifier.startsWith('.') && !isAbsolute(specifier),
  platform: 'neutral',
  output: { format: 'esm', comments: false, minifyInternalExports: false },
  write: false,
});

for (const file of readdirSync('dist', { recursive: true, encoding: 'utf8' })) {
  if (file.endsWith('.js')) rmSync(join('dist', file));
}
for (const chunk of output) if (chunk.type === 'chunk') writeFileSync(join('dist', chunk.fileName), chunk.code);
