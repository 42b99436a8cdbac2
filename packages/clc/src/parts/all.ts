/** Every part, under its file's name. The build for browsers has `on-demand.ts` in this module's place. */
import * as math from './math.js';
import * as rareBuiltins from './rare-builtins.js';

export const parts = {
  math,
  'rare-builtins': rareBuiltins,
};
