import { describeConformance } from '@kernelport/conformance/vitest';
import { makeTarget, QUICK } from './target.mjs';

describeConformance('PoCL', await makeTarget({ ...QUICK, device: 'opencl,platform=Portable' }));
describeConformance('Oclgrind', await makeTarget({ device: 'opencl,platform=Oclgrind', launches: 2000 }));
