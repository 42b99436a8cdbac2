import { webgpu } from '@kernelport/webgpu';
import { saxpy } from './saxpy.js';

console.log(await saxpy([webgpu()]));
