import { describeConformance } from '@kernelport/conformance/vitest';
import { makeTarget, QUICK } from './target.mjs';

describeConformance('OpenGL ES', await makeTarget({ ...QUICK, device: 'gles' }));
