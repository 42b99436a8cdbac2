import type { Plugin } from '@kernelport/core';
import { checkOptions } from '@kernelport/core/plugin';
import { glsl } from './glsl/language.js';

/** The OpenGL ES 3.1 backend, which runs GLSL ES compute shaders through headless EGL. */
export function gles(options: Readonly<Record<string, never>> = {}): Plugin {
  checkOptions(options, [], 'gles()');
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
