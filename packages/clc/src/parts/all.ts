/** Every part, under its file's name. The build for browsers has `on-demand.ts` in this module's place. */

import * as correctRounding from './correct-rounding.js';
import * as half from './half.js';
import * as images from './images.js';
import * as math from './math.js';
import * as rareBuiltins from './rare-builtins.js';
import * as softwareDouble from './software-double.js';
import * as textures from './textures.js';

export const parts = {
  'correct-rounding': correctRounding,
  half,
  images,
  math,
  'rare-builtins': rareBuiltins,
  'software-double': softwareDouble,
  textures,
};
