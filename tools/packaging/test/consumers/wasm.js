import { clc } from '@kernelport/clc';
import { wasm } from '@kernelport/wasm';
import { saxpy } from './saxpy.js';

console.log(await saxpy([wasm(), clc()]));
