import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { build } from 'rolldown';
import { chunkGroups } from './chunk-groups.mjs';
import { inputSourceMaps } from './input-source-maps.mjs';
import { plainExports } from './plain-exports.mjs';
import { MESSAGES, separateMessages } from './separate-messages.mjs';

/**
 * Takes Kernelport's other packages as they are built for Node, whose smaller chunks let a few helpers go without the rest.
 * @type {import('rolldown').Plugin}
 */
const separateChunks = {
  name: 'separate-chunks',
  resolveId: (id, importer = '') =>
    id.startsWith('@kernelport/') ? { id: createRequire(importer).resolve(id), moduleSideEffects: false } : null,
};

/**
 * Bundles modules for a browser with all that they import. Each file that it writes exports one function, which takes
 * CommonJS's `exports` and `require` and refers to nothing outside itself, so that its text can run in a worker.
 *
 * @param {Record<string, string>} input The path of each entry point, by name. It is written to `NAME.js`.
 * @param {string} dir Where the files go.
 * @param {object} options
 * @param {Record<string, string[]>} options.groups The modules that are to share a file, as `chunkGroups` takes them.
 * @param {Record<string, string>} options.replacements The path of a module to use in place of each of these.
 * @param {{ name: string, reporters: RegExp }} options.messages The texts that are passed to the functions that `reporters`
 *   matches go in one more file, of this name.
 * @returns {Promise<Map<string, import('rolldown').OutputChunk>>} The files, by name.
 */
export async function bundleSelfContained(input, dir, { groups, replacements, messages }) {
  const replaced = new Map(Object.entries(replacements).map(([from, to]) => [resolve(from), resolve(to)]));
  const { output } = await build({
    input: { ...input, [messages.name]: MESSAGES },
    platform: 'browser',
    plugins: [
      { name: 'replace', resolveId: (id, importer = '') => replaced.get(resolve(dirname(importer), id)) },
      separateChunks,
      separateMessages('dist', messages.reporters, `./${messages.name}.js`),
      inputSourceMaps,
      plainExports,
    ],
    output: {
      dir,
      format: 'cjs',
      strict: false,
      esModule: false,
      generatedCode: { symbols: false },
      postBanner: 'export default function (exports, require) {',
      postFooter: '}',
      chunkFileNames: 'shared-[hash].js',
      codeSplitting: { groups: chunkGroups(groups) },
      comments: false,
      // An application's minifier cannot shorten these, since they are names of properties.
      minifyInternalExports: true,
      sourcemap: true,
    },
  });
  return new Map(output.flatMap((file) => (file.type === 'chunk' ? [[file.fileName, file]] : [])));
}
