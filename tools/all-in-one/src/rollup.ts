export { default, type KernelportOptions } from '@kernelport/unplugin/rollup';
