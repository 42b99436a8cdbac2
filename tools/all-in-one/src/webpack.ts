export { default, type KernelportOptions } from '@kernelport/unplugin/webpack';
