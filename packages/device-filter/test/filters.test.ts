import { ArgumentError } from '@kernelport/core';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { and, byBackend, byName, byType, deviceFilter, not, or, parseFilter, ranked, where } from '../src/index.js';

function device(id, name, type, { version = '', memoryBytes = 2 ** 30, features = [], ...rest } = {}) {
  const [backend] = id.split(':');
  return {
    id,
    backend,
    name,
    type,
    vendorId: 0,
    fallback: false,
    byteOrder: 'little',
    computeUnits: 0,
    clockMHz: 0,
    extensions: [],
    queueModes: [],
    languages: backend === 'webgpu' ? ['wgsl'] : ['opencl-c'],
    features: new Set(features),
    platform: { name: `${name} platform`, version },
    limits: { memoryBytes },
    ...rest,
  };
}

const card = { vendorId: 0x10de, computeUnits: 20, clockMHz: 1000, version: 'OpenCL 1.2 CUDA', features: ['fp64'] };
const DEVICES = [
  device('opencl:0:0', 'Oclgrind', 'cpu', { fallback: true, version: 'OpenCL 1.2' }),
  device('opencl:1:0', 'Xeon, 64 cores + AVX', 'cpu', {
    computeUnits: 64,
    clockMHz: 3000,
    version: 'OpenCL 3.0 PoCL 1.1',
    memoryBytes: 2 ** 37,
    queueModes: ['out-of-order'],
  }),
  device('gles:0:0', 'Card by GLES', 'gpu', { vendorId: 0x10de }),
  device('webgpu:0:0', 'Card by WebGPU', 'gpu', { vendorId: 0x10de, features: ['fp16'] }),
  device('webgpu:0:1', 'SwiftShader', 'cpu', { fallback: true }),
  device('opencl:2:0', 'Small card', 'gpu', { ...card, extensions: ['cl_khr_gl_sharing'] }),
  device('opencl:2:1', 'Large card', 'gpu', { ...card, computeUnits: 100 }),
  device('wasm:0:0', 'WebAssembly', 'cpu', { fallback: true }),
  device('wasm:1:0', 'WebAssembly', 'cpu', { fallback: true, byteOrder: 'big' }),
  device('metal:0:0', 'Integrated', 'gpu', { vendorId: 0x8086 }),
];
const chosen = (filter) => filter(DEVICES).map(({ id }) => id);

describe('parseFilter', () => {
  test.each([
    ['gpu', 'opencl:2:1'],
    [' GPU , WebGPU ', 'webgpu:0:0'],
    ['type=cpu', 'opencl:1:0'],
    ['fallback', 'wasm:0:0'],
    ['backend=metal', 'metal:0:0'],
    ['metal:0:0', 'metal:0:0'],
    ['2:0', 'opencl:2:0'],
    ['feature=fp16', 'webgpu:0:0'],
    ['language=wgsl,cpu', 'webgpu:0:1'],
    ['endian=big', 'wasm:1:0'],
    ['name=oclGRIND', 'opencl:0:0'],
    ['name="Xeon, 64 cores + AVX"', 'opencl:1:0'],
    ['platform=small', 'opencl:2:0'],
    ['extension=cl_khr_gl_sharing', 'opencl:2:0'],
    ['gl-sharing', 'opencl:2:0'],
    ['queue=out-of-order', 'opencl:1:0'],
    ['version=1.10', 'opencl:1:0'],
    ['memory=128GiB', 'opencl:1:0'],
    ['memory=138 GB', ''],
    ['gpu,!opencl', 'webgpu:0:0'],
    ['accelerator', ''],
    ['all,gpu', 'opencl:2:1 opencl:2:0 metal:0:0'],
    ['all', 'opencl:2:1 opencl:2:0 metal:0:0 opencl:1:0 wasm:1:0 opencl:0:0'],
    ['multi', 'opencl:2:1 opencl:2:0 metal:0:0 opencl:1:0'],
    ['wasm+webgpu+wasm:0:0', 'wasm:0:0 webgpu:0:0'],
    ['gpu+accelerator', ''],
  ])('%s chooses "%s"', (spec, ids) => {
    expect(chosen(parseFilter(spec)).join(' ')).toBe(ids);
  });

  test.each([
    ['gppu', /Unknown.*"gppu".*gpu/],
    ['constructor', /Unknown/],
    ['gpu,', /Unknown/],
    ['name=', /needs a value/],
    ['name="a', /never closed/],
    ['endian=middle', /little, big/],
    ['memory=lots', /512MiB/],
    ['version=new', /1\.2/],
    ['all,multi', /only one/],
    ['', /text such as/],
    [undefined, /text such as/],
  ])('refuses %s', (spec, message) => {
    expect(() => parseFilter(spec)).toThrow(message);
  });

  test('any text gives a filter or an ArgumentError', () => {
    const piece = fc.constantFrom(...'gpu all name memory = , + ! " : 0 1.5 wasm'.split(' '), ' ', '\n');
    const property = fc.property(fc.string({ unit: piece }), (spec) => {
      try {
        return parseFilter(spec)(DEVICES).every((found) => DEVICES.includes(found));
      } catch (error) {
        return error instanceof ArgumentError;
      }
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });

  test('tells its steps and the backends that it needs', () => {
    expect(parseFilter('gpu,webgpu').steps.map((step) => step.description)).toEqual([
      'type=gpu',
      'backend=webgpu',
      'fastest',
    ]);
    const backends = ['gpu,webgpu', '0:1+wasm', 'gpu+wasm', '!wasm', 'wasm,gles'].map((s) => parseFilter(s).backends);
    expect(backends).toEqual([['webgpu'], ['opencl', 'wasm'], undefined, undefined, []]);
  });
});

test('ranks by type, then backend, then size, with stand-ins last', () => {
  expect(chosen(ranked()).join(' ')).toBe(
    'opencl:2:1 opencl:2:0 webgpu:0:0 gles:0:0 metal:0:0 opencl:1:0 wasm:0:0 wasm:1:0 opencl:0:0 webgpu:0:1',
  );
});

test('filters combine, and describe the combination', () => {
  const unknownVendor = where('no vendor', ({ vendorId }) => vendorId === 0);
  const filter = and(or(byName(/card$/g), byBackend('gles')), not(and(byType('gpu'), unknownVendor)));
  expect(chosen(filter)).toEqual(['opencl:2:0', 'opencl:2:1', 'gles:0:0']);
  expect(filter.description).toBe('(name=/card$/g or backend=gles),!(type=gpu,no vendor)');
  expect(() => and('gpu')).toThrow(/parseFilter\("gpu"\)/);
});

describe('deviceFilter', () => {
  afterEach(() => vi.unstubAllEnvs());

  test.each([
    ['', 'opencl:2:1'],
    ['wasm', 'wasm:0:0'],
  ])('with KERNELPORT_DEVICE="%s" takes %s', (spec, id) => {
    vi.stubEnv('KERNELPORT_DEVICE', spec);
    expect(chosen(deviceFilter().selector())).toEqual([id]);
  });

  test('blames the variable for a wrong term', () => {
    vi.stubEnv('KERNELPORT_DEVICE', 'gppu');
    expect(() => deviceFilter().selector()).toThrow(/^KERNELPORT_DEVICE: Unknown/);
  });
});
