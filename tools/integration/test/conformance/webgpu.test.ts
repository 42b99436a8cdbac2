import { describeConformance } from '@kernelport/conformance/vitest';
import { makeTarget, QUICK } from './target.mjs';

describeConformance('Dawn', await makeTarget({ ...QUICK, device: 'webgpu' }));
describeConformance('Dawn with clc', await makeTarget({ ...QUICK, device: 'webgpu', language: 'opencl-c' }));
