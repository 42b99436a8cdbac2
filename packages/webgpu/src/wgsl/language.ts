import type { Language } from '@kernelport/core/plugin';
import { define } from './defines.js';
import { reflectEntryPoints } from './reflect.js';

export const wgsl: Language = {
  name: 'wgsl',
  extensions: ['.wgsl'],
  layout: 'wgsl',
  wholeGroups: true,
  overlappingArguments: false,
  preprocessor: false,
  define,
  async reflect(source) {
    try {
      return reflectEntryPoints(source.text).map(({ signature }) => signature);
    } catch {
      // The compiler words the mistake better.
      return undefined;
    }
  },
};
