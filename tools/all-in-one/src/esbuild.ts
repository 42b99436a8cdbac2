export { default, type KernelportOptions } from '@kernelport/unplugin/esbuild';
