import { describeConformance } from '@kernelport/conformance/vitest';
import { makeTarget, QUICK } from './target.mjs';

describeConformance('wasm', await makeTarget({ ...QUICK, device: 'wasm' }));
describeConformance('big-endian wasm', await makeTarget({ ...QUICK, device: 'wasm', wasm: { byteOrder: 'big' } }));
