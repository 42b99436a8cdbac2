import { RolldownMagicString } from 'rolldown';

const OWN_LAZY_IMPORT = /\bawait import\(('\.[^']+')\)/g;

/**
 * Makes a package's lazy imports of its own modules ordinary ones. A lazy chunk costs Node a file even if it is never
 * loaded, since what it shares with the entry point moves to a third.
 *
 * @type {import('rolldown').Plugin}
 */
export const eagerImports = {
  name: 'eager-imports',
  transform(code) {
    const edited = new RolldownMagicString(code);
    for (const { 0: call, 1: specifier, index } of code.matchAll(OWN_LAZY_IMPORT)) {
      edited.prepend(`import * as module${index} from ${specifier};\n`);
      edited.overwrite(index, index + call.length, `module${index}`);
    }
    return edited.hasChanged()
      ? { code: edited.toString(), map: edited.generateMap({ hires: true }).toString() }
      : null;
  },
};
