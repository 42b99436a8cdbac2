import { clc } from '@kernelport/clc';
import { parseFilter } from '@kernelport/device-filter';
import { opencl } from '@kernelport/opencl-native';
import { webgpu } from '@kernelport/webgpu';
import { describe, expect, test } from 'vitest';
import { open, openPocl, openWasm } from '../wasm/devices.js';
import { checkTypedFunctions, checkUntypedFunctions, TYPES } from './every-function.mjs';
import { checkRandomFlow } from './random-flow.mjs';

const builtIn = await openWasm();
const checkedBigEndian = await openWasm({ checked: true, byteOrder: 'big' });
const swiftShader = await open([webgpu(), clc()]);
const oclgrind = await open([opencl()], { filter: parseFilter('platform=oclgrind') });
const pocl = await openPocl();

/** clc, told that the device's sub-groups may have 2 to 16 items, as many a GPU leaves their size open. */
function clcWithOpenSize() {
  const plugin = clc();
  const translate = (source, { device, ...rest }) => {
    const limits = { ...device.limits, minSubgroupSize: 2, maxSubgroupSize: 16 };
    return plugin.translator.translate(source, { ...rest, device: { ...device, limits } });
  };
  return { ...plugin, translator: { ...plugin.translator, translate } };
}

const openSize = await open([webgpu(), clcWithOpenSize()]);

/** SwiftShader's own sub-groups have 4 items. Smaller ones are parts of those, and larger ones are made of barriers. */
const NATIVE = 4;

describe('every function agrees with its model', () => {
  test.each(TYPES)('for %s on the built-in device', (type) =>
    checkTypedFunctions(builtIn, type, 16, type === 'long' ? /./ : /sub_group_(?:scan_ex|shuffle_xor)/),
  );
  test.each([1, 32, 128])('for ballots of %i on the built-in device', (size) => checkUntypedFunctions(builtIn, size));
  test('with checks, and in the other byte order', () =>
    checkTypedFunctions(checkedBigEndian, 'double', 32, /add|shuffle/));

  test.each(['uchar', 'int', 'half', 'float', 'double'])('for %s on the sub-groups of WebGPU', (type) =>
    checkTypedFunctions(swiftShader, type, NATIVE, /sub_group_(?:reduce|scan_ex|shuffle_down|non)/),
  );
  test.each([2, NATIVE, 64])('for ballots of %i on WebGPU', (size) => checkUntypedFunctions(swiftShader, size));

  test.each(['short', 'half'])('for %s on a driver that has none', (type) => checkTypedFunctions(oclgrind, type, 8));
  test('for ballots on a driver that has none', () => checkUntypedFunctions(oclgrind, 64));
});

test("PoCL's groups do not share the memory through which their sub-groups talk", async () => {
  const source = `kernel void k(global int* out) {
    int x = get_global_id(0);
    for (int i = 0; i < 2; i++) x = sub_group_shuffle_xor(sub_group_shuffle_xor(x, 1u), 2u);
    out[get_global_id(0)] = sub_group_ballot_bit_count(sub_group_ballot(x < 0)) + sub_group_shuffle(x, get_sub_group_local_id());
  }`;
  const out = pocl.createBuffer('int', 2 ** 16);
  (await pocl.createProgram(source).build()).createKernel('k').launch([out], { global: out.length, local: 64 });
  expect((await out.read()).findIndex((value, i) => value !== i)).toBe(-1);
});

describe('random branches, loops and returns agree with their model', () => {
  const runs = [
    ['the built-in device', builtIn, 8, 10],
    ['the checked device', checkedBigEndian, 8, 3],
    ["WebGPU's own sub-groups", swiftShader, NATIVE, 6],
    ['parts of sub-groups whose size is open', openSize, 2, 2],
    ['WebGPU with barriers', swiftShader, 8, 1],
    ['Oclgrind', oclgrind, 8, 4],
    ['PoCL', pocl, 8, 1],
  ] as const;
  test.each(runs)('on %s', async (_, context, size, count) => {
    for (let seed = 5; seed < 5 + count; seed++) await checkRandomFlow(context, seed, size);
  });
});
