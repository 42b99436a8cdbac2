/** Every part, under its file's name. The build for browsers has `on-demand.ts` in this module's place. */

import * as converge from './converge.js';
import * as correctRounding from './correct-rounding.js';
import * as groups from './groups.js';
import * as half from './half.js';
import * as images from './images.js';
import * as jumps from './jumps.js';
import * as math from './math.js';
import * as openclC2 from './opencl-c-2.js';
import * as optimiser from './optimiser.js';
import * as printf from './printf.js';
import * as rareBuiltins from './rare-builtins.js';
import * as softwareDouble from './software-double.js';
import * as textures from './textures.js';
import * as wgslHalf from './wgsl-half.js';
import * as wgslRare from './wgsl-rare.js';
import * as wgslWide from './wgsl-wide.js';

export const parts = {
  'correct-rounding': correctRounding,
  half,
  images,
  converge,
  groups,
  jumps,
  math,
  optimiser,
  printf,
  'opencl-c-2': openclC2,
  'rare-builtins': rareBuiltins,
  'software-double': softwareDouble,
  'wgsl-half': wgslHalf,
  'wgsl-rare': wgslRare,
  'wgsl-wide': wgslWide,
  textures,
};
