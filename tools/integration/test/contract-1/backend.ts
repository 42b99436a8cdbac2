/**
 * The example backend of the release that had contract 1, with types. In its language a line `name operator` is a
 * kernel that computes `y[i] = y[i] operator a`.
 */
import { typeOf } from '@kernelport/core';
import type {
  Compilation,
  CompilerMessage,
  DeviceDescription,
  Driver,
  DriverKernel,
  DriverProgram,
  DriverQueue,
  Language,
  Parameter,
  Plugin,
  Region,
  Source,
  Verdict,
} from '@kernelport/core/plugin';

type Operator = (y: number, a: number) => number;

interface AbacusKernel extends DriverKernel<Uint8Array> {
  readonly operate: Operator;
}

const OPERATORS: Record<string, Operator> = { '+': (y, a) => y + a, '*': (y, a) => y * a };
const float = typeOf('float');
export const parameters: Parameter[] = [
  { kind: 'buffer', name: 'y', typeName: 'float[]', element: float, writable: true },
  { kind: 'value', name: 'a', typeName: 'float', type: float, offset: 0, size: 4 },
];

export const language: Language = {
  name: 'abacus',
  extensions: ['.abacus'],
  layout: 'opencl-c',
  wholeGroups: false,
  overlappingArguments: true,
  preprocessor: false,
  define: (text, defines) => ({ text: text.replace(/\w+/g, (word) => defines.get(word) ?? word) }),
};

const description: DeviceDescription = {
  name: 'Abacus',
  vendor: 'Example',
  vendorId: 0,
  type: 'cpu',
  fallback: true,
  byteOrder: 'little',
  platform: { index: 0, name: 'Abacus', vendor: 'Example', version: '1' },
  index: 0,
  driverVersion: '1',
  computeUnits: 1,
  clockMHz: 0,
  features: new Set(),
  extensions: [],
  queueModes: [],
  limits: {
    memoryBytes: 2 ** 28,
    maxBufferBytes: 2 ** 28,
    maxBufferArgumentBytes: 2 ** 28,
    maxBufferArguments: 1,
    localMemoryBytes: 0,
    maxGroupItems: 1,
    maxGroupSize: [1, 1, 1],
    offsetAlignment: 4,
  },
};

// An allocation is whatever `allocate` returns: here, a Uint8Array.
const bytesOf = ({ allocation, offset, byteLength }: Region<Uint8Array>) =>
  allocation.subarray(offset, offset + byteLength);

// Each command runs inside its call, so commands are in order and there is never anything to wait for.
const queue: DriverQueue<Uint8Array, AbacusKernel> = {
  write: async (target, bytes) => bytesOf(target).set(bytes),
  read: async (source, bytes) => bytes.set(bytesOf(source)),
  copy: (source, target): Verdict => void bytesOf(target).set(bytesOf(source)),
  fill(target, pattern): undefined {
    for (let at = 0; at < target.byteLength; at += pattern.length) bytesOf(target).set(pattern, at);
  },
  launch(kernel, { regions: [region], values, global, offset }): undefined {
    if (!region) throw new Error('y has no memory');
    const y = new Float32Array(region.allocation.buffer, region.offset, region.byteLength / 4);
    const a = new DataView(values.buffer, values.byteOffset).getFloat32(0, true);
    const first = offset?.[0] ?? 0;
    for (let i = first; i < first + global[0]; i++) y[i] = kernel.operate(y[i], a);
  },
  wait: async () => {},
};

async function compile(source: Source): Promise<Compilation<DriverProgram<AbacusKernel>>> {
  const kernels: AbacusKernel[] = [];
  const messages: CompilerMessage[] = [];
  for (const [index, line] of source.text.split('\n').entries()) {
    const [name, operator] = line.trim().split(/\s+/);
    if (Object.hasOwn(OPERATORS, operator)) {
      kernels.push({
        signature: { name, parameters, valueBytes: 4 },
        workGroupInfo: { maxItems: 1, preferredMultiple: 1, requiredSize: undefined, localMemoryBytes: 0 },
        regionRules: { offsetAlignment: 4, lengthAlignment: 1, exclusiveWrites: false },
        operate: OPERATORS[operator],
      });
    } else if (name) {
      messages.push({ severity: 'error', line: index + 1, column: 1, message: 'expected a name, then + or *' });
    }
  }
  return { program: messages.length === 0 ? { kernels, release() {} } : undefined, messages };
}

const open = async (): Promise<Driver<Uint8Array, AbacusKernel>> => ({
  queue,
  lost: new Promise(() => {}),
  allocate: (byteLength, contents) => (contents ? new Uint8Array(contents) : new Uint8Array(byteLength)),
  free() {},
  compile,
  close: async () => {},
});

export const abacus = (): Plugin => ({
  name: 'abacus',
  contract: 1,
  backend: {
    name: 'abacus',
    languages: [language],
    discover: async () => ({ devices: [{ description, open }], unavailable: [] }),
  },
});
