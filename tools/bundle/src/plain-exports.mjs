/** How the bundler exports a name from a file of CommonJS that others share. These end the file. */
const GETTER =
  /^Object\.defineProperty\(exports, ["']([\w$]+)["'], \{\s+enumerable: true,\s+get: function ?\(\) \{\s+return ([\w$]+);\s+\}\s+\}\);$/gm;

/**
 * Assigns exports instead of defining a getter for each, which is shorter, and quicker to call. That is the same as long
 * as no exported variable changes, so `export let` is refused.
 *
 * @type {import('rolldown').Plugin}
 */
export const plainExports = {
  name: 'plain-exports',
  transform(code) {
    if (/^export let /m.test(code)) this.error('A module of a self-contained bundle cannot have `export let`');
  },
  // No mapped code moves, so the source map stays as it is.
  renderChunk: (code) => ({ code: code.replace(GETTER, 'exports.$1 = $2;'), map: null }),
};
