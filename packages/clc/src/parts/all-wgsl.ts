/** The same as `all.ts` for the parts of the WGSL back end, which the other compilers then need not load. */
import { HalfWriter } from './wgsl-half.js';
import { chainAsRow, constantBytes, recordPrint, tableLiteral } from './wgsl-rare.js';
import { storageOnWebgpu } from './wgsl-textures.js';
import { LONG_FUNCTIONS, LongWriter, VectorSplitter } from './wgsl-wide.js';

export const parts = {
  'wgsl-half': { HalfWriter },
  'wgsl-rare': { chainAsRow, constantBytes, recordPrint, tableLiteral },
  'wgsl-textures': { storageOnWebgpu },
  'wgsl-wide': { LONG_FUNCTIONS, LongWriter, VectorSplitter },
};
