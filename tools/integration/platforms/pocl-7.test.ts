import { condaDriver, testOpenCLDriver } from './opencl-driver.js';

testOpenCLDriver('Portable', {
  ...condaDriver('pocl-7', 'pocl=7.1'),
  POCL_KERNEL_CACHE: '0',
});
