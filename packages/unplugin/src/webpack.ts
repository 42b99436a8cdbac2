import type { WebpackPluginInstance } from 'webpack';
import type { KernelportOptions } from './options.js';
import { unplugin } from './plugin.js';

export type { KernelportOptions };

/** The webpack plugin that makes a module of each imported `.cl`, `.wgsl` or `.comp` file. */
export default function kernelport(options?: KernelportOptions): WebpackPluginInstance {
  return unplugin.webpack(options);
}
