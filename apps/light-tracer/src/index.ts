export { type Picture, type RenderOptions, render } from './render.js';
export { loadScene, type Scene } from './scene.js';
