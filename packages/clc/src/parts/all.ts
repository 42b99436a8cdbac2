/**
 * The parts that any back end may need, each under its file's name. The build for browsers has `on-demand.ts` in this
 * module's place. `import * as` would be shorter, but its helper is one more file for Node to load before a first build.
 */
import { convergeAtBarriers, convergeKernel } from './converge.js';
import { roundCorrectly } from './correct-rounding.js';
import { checkGroupCall, linkGroupFunctions, requiredSubGroupSize } from './groups.js';
import { emulateHalves, findHalfFunction, halfConstant, halfFormsOf } from './half.js';
import { findHalfPixelFunction, findImageFunction, ImageKernel } from './images.js';
import { checkCase, checkSwitch, Labels } from './jumps.js';
import { findMath } from './math.js';
import { checkAtomicCall, checkSpaceCall } from './opencl-c-2.js';
import { simplifyFunction } from './optimiser.js';
import { checkPrintedPointers, checkPrintf } from './printf.js';
import { findRare } from './rare-builtins.js';
import { emulateDoubles, findDoubleRoutine } from './software-double.js';

export const parts = {
  converge: { convergeAtBarriers, convergeKernel },
  'correct-rounding': { roundCorrectly },
  groups: { checkGroupCall, linkGroupFunctions, requiredSubGroupSize },
  half: { emulateHalves, findHalfFunction, halfConstant, halfFormsOf },
  images: { ImageKernel, findHalfPixelFunction, findImageFunction },
  jumps: { Labels, checkCase, checkSwitch },
  math: { findMath },
  'opencl-c-2': { checkAtomicCall, checkSpaceCall },
  optimiser: { simplifyFunction },
  printf: { checkPrintedPointers, checkPrintf },
  'rare-builtins': { findRare },
  'software-double': { emulateDoubles, findDoubleRoutine },
};
