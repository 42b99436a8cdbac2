/** Images on WebGPU. */
export { storageOnWebgpu } from '../back/wgsl/textures.js';
