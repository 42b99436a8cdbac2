export * from '@kernelport/core/plugin';
