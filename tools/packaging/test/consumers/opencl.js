import { opencl } from '@kernelport/opencl-native';
import { saxpy } from './saxpy.js';

console.log(await saxpy([opencl()]));
