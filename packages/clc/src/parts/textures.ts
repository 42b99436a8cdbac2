/** Images on WebGPU. */
export { onWebgpu } from '../back/wgsl/textures.js';
