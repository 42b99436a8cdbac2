import type { Plugin } from 'vite';
import type { KernelportOptions } from './options.js';
import { unplugin } from './plugin.js';

export type { KernelportOptions };

/** The Vite plugin that makes a module of each imported `.cl`, `.wgsl` or `.comp` file. */
export default function kernelport(options?: KernelportOptions): Plugin {
  return unplugin.vite(options);
}
