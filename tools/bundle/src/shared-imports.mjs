/** One line of the bundler's output. The names may be of the form `a as b`. */
const IMPORT = /^import \{ (.+) \} from "(@kernelport\/.+)";$/gm;

/**
 * Node looks for a package anew for each file that imports it, which takes half as long as loading a small file. So the
 * chunks that import the chunk `common` get what they need of Kernelport's other packages through it. No line moves, so
 * the source maps stay right.
 *
 * @param {import('rolldown').OutputChunk[]} chunks
 * @returns {Map<string, string>} The code of each chunk, by file name.
 */
export function shareImports(chunks) {
  const codes = new Map(chunks.map(({ fileName, code }) => [fileName, code]));
  const common = chunks.find(({ name }) => name === 'common');
  if (!common) return codes;

  /** @type {Map<string, Set<string>>} */
  const namesByPackage = new Map();
  for (const { fileName, code } of chunks.filter(({ imports }) => imports.includes(common.fileName))) {
    const path = `${'../'.repeat(fileName.split('/').length - 1) || './'}${common.fileName}`;
    const rewritten = code.replace(IMPORT, (_, /** @type {string} */ list, specifier) => {
      const names = list.split(', ').map((item) => item.split(' ')[0]);
      namesByPackage.set(specifier, new Set([...(namesByPackage.get(specifier) ?? []), ...names]));
      return `import { ${list} } from "${path}";`;
    });
    codes.set(fileName, rewritten);
  }
  const exports = [...namesByPackage].map(([from, names]) => `export { ${[...names].join(', ')} } from "${from}";\n`);
  return codes.set(common.fileName, common.code.replace(/(?=^\/\/# sourceMappingURL)/m, exports.join('')));
}
