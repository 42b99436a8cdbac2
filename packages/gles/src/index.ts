import type { Plugin } from '@kernelport/core';
import { glsl } from './glsl/language.js';

/** The OpenGL ES 3.1 backend, which runs GLSL ES compute shaders through headless EGL. */
export function gles(): Plugin {
  return {
    name: 'gles',
    contract: 2,
    backend: {
      name: 'gles',
      languages: [glsl],
      discover: async () => (await import('./discover.js')).discover(),
    },
  };
}
