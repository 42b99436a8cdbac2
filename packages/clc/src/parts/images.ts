/** Images and samplers: the prototypes of their functions, and what makes ordinary kernels of those that use them. */
export { findImageFunction } from '../images/functions.js';
export { findHalfPixelFunction } from '../images/half-pixels.js';
export { ImageKernel } from '../images/kernel.js';
