import { describeConformance } from '@kernelport/conformance/vitest';
import { makeTarget, QUICK } from './target.mjs';

describeConformance('wasm', await makeTarget({ ...QUICK, device: 'wasm' }));

// Byte order has no bearing on the cases that start processes, and those are the slow ones.
const bigEndian = await makeTarget({ device: 'wasm', wasm: { byteOrder: 'big' } });
describeConformance('big-endian wasm', { ...bigEndian, module: undefined });
