/** Runs expressions over lists of inputs on the devices that use clc's built-in library. */
import { clc } from '@kernelport/clc';
import { type ComputeContext, PluginRegistry } from '@kernelport/core';
import { wasm } from '@kernelport/wasm';
import { webgpu } from '@kernelport/webgpu';
import { afterAll, beforeAll } from 'vitest';
import { arrayTypes } from '../support/array-types.js';

export type TypeName = keyof typeof arrayTypes;
export type Value = number | bigint;

const plugins = { webgpu: () => [webgpu(), clc()], wasm: () => [wasm()] };

export const backends = ['webgpu', 'wasm'] as const;

/** Each backend with each floating type that it has. */
export const floatTargets = [
  ['webgpu', 'float'],
  ['wasm', 'float'],
  ['wasm', 'double'],
] as const;

export interface Input {
  readonly type: TypeName;
  readonly values: readonly Value[];
}

export interface Output {
  readonly type: TypeName;
  /** Over the inputs `x`, `y` and `z`. `#` stands for the vector width. `t` and `n` are spare variables. */
  readonly expression: string;
}

/** Inputs are taken four at a time: the first as a scalar, and the others as a vector. */
function kernelFor(inputs: readonly Input[], outputs: readonly Output[]): string {
  const block = (width: string, load: (name: string) => string, store: (name: string, value: string) => string) => `{
    ${inputs.map(({ type }, k) => `${type}${width} ${'xyz'[k]} = ${load(`in${k}`)};`).join('\n')}
    ${inputs[0].type}${width} t;
    int${width} n;
    ${outputs.map(({ expression }, k) => store(`out${k}`, expression.replaceAll('#', width))).join('\n')}
  }`;
  // One buffer for each type keeps the kernel within WebGPU's count of bindings.
  const outputTypes = [...new Set(outputs.map(({ type }) => type))];
  const parameters = [
    ...inputs.map(({ type }, k) => `global const ${type} *in${k}`),
    ...outputTypes.map((type) => `global ${type} *${type}s`),
  ];
  const scalarBlock = block(
    '',
    (name) => `${name}[i]`,
    (name, value) => `${name}[i] = ${value};`,
  );
  const vectorBlock = block(
    '3',
    (name) => `vload3(0, ${name} + i + 1)`,
    (name, value) => `vstore3(${value}, 0, ${name} + i + 1);`,
  );
  return `kernel void evaluate(${parameters.join(', ')}) {
    size_t i = 4 * get_global_id(0), count = 4 * get_global_size(0);
    ${outputs.map(({ type }, k) => `global ${type} *out${k} = ${type}s + ${k} * count;`).join('\n')}
    ${scalarBlock}
    ${vectorBlock}
  }`;
}

function typedArray({ type, values }: Input) {
  const convert = type.endsWith('long') ? BigInt : Number;
  return arrayTypes[type].from(values, convert);
}

/** Opens a backend for the tests of the enclosing `describe`. */
export function useDevice(backend: keyof typeof plugins) {
  let context: ComputeContext;
  beforeAll(async () => {
    context = await new PluginRegistry(plugins[backend]()).createContext();
  });
  afterAll(() => context?.dispose());

  /** Launches the source's only kernel on copies of the arrays, and gives them back as it left them. */
  async function run(source: string, arrays: ArrayBufferView[], range: object, options = '') {
    const program = await context.createProgram(source).build({ options });
    const buffers = arrays.map((array) => context.createBuffer(array));
    program.createKernel(program.kernelNames[0]).launch(buffers, range);
    const results = await Promise.all(buffers.map((buffer) => buffer.read()));
    for (const resource of [program, ...buffers]) resource.dispose();
    return results;
  }

  /** The values of each output, for inputs whose common length is a multiple of four. */
  async function evaluate(inputs: readonly Input[], outputs: readonly Output[], options = '') {
    const count = inputs[0].values.length;
    const types = [...new Set(outputs.map(({ type }) => type))];
    const arrays = [...inputs.map(typedArray), ...types.map((type) => new arrayTypes[type](count * outputs.length))];
    const results = await run(kernelFor(inputs, outputs), arrays, { global: count / 4 }, options);
    return outputs.map(({ type }, k) =>
      results[inputs.length + types.indexOf(type)].subarray(k * count, (k + 1) * count),
    );
  }

  return { run, evaluate };
}
