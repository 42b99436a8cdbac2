import { condaDriver, testOpenCLDriver } from './opencl-driver.js';

testOpenCLDriver('Portable', {
  ...condaDriver('pocl-7', 'pocl=7.1'),
  // Otherwise PoCL 7.1 may repeat a load from local memory after a barrier, when the memory has changed.
  POCL_PREGION_VALUE_REMAT: '0',
  POCL_KERNEL_CACHE: '0',
});
