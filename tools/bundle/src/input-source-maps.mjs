import { existsSync, readFileSync } from 'node:fs';

/**
 * Hands the bundler the map beside each input, so that its own maps lead on to the TypeScript.
 * @type {import('rolldown').Plugin}
 */
export const inputSourceMaps = {
  name: 'input-source-maps',
  load(path) {
    const mapPath = `${path}.map`;
    return existsSync(mapPath) ? { code: readFileSync(path, 'utf8'), map: readFileSync(mapPath, 'utf8') } : null;
  },
};
