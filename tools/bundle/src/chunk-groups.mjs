import { resolve } from 'node:path';

/**
 * Tells the bundler which modules are to share a file. A group also takes in what its modules import.
 *
 * @param {Record<string, string[]>} modulesByGroup Each module is a path under dist/, without its extension.
 * @returns {import('rolldown').CodeSplittingGroup[]}
 */
export function chunkGroups(modulesByGroup) {
  return Object.entries(modulesByGroup).map(([name, modules]) => {
    const paths = new Set(modules.map((module) => resolve('dist', `${module}.js`)));
    return { name, test: (id) => paths.has(resolve(id)) };
  });
}
