import { condaDriver, testOpenCLDriver } from './opencl-driver.js';

testOpenCLDriver('Intel', condaDriver('intel-opencl', 'intel-opencl-rt=2026'));
