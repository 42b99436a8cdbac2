/** A contract 1 translator from the example backend's language to OpenCL C. It builds each launch itself. */
import type { Launch, Plugin, TranslatedKernel, Variant } from '@kernelport/core/plugin';
import { language, parameters } from './backend.js';

/** The value takes a detour through local memory, so that the launch has every kind of argument. */
function write(name: string, operator: string, first: number): Variant {
  const text = `kernel void ${name}(local float* kept, global float* y, float a) {
    kept[3] = y[${first} + get_global_id(0)];
    y[${first} + get_global_id(0)] = kept[3] ${operator} a;
  }`;
  return { text, kernel: name };
}

/** It has a variant for each offset. */
function translateKernel(name: string, operator: string): TranslatedKernel {
  const variants = new Map<number, Variant>();
  return {
    signature: { name, parameters, valueBytes: 4 },
    workGroupInfo: { maxItems: 1, preferredMultiple: 1, requiredSize: undefined, localMemoryBytes: 0 },
    lower({ values, regions, global, offset, signal }) {
      const first = offset?.[0] ?? 0;
      const variant = variants.get(first) ?? write(name, operator, first);
      variants.set(first, variant);
      const launch: Launch = {
        values,
        regions: [undefined, regions[0], undefined],
        sizes: [16, 0, 0],
        dimensions: 1,
        global,
        local: [1, 1, 1],
        offset: undefined,
        signal,
      };
      return { variant, launch };
    },
  };
}

export const abacusTranslator = (): Plugin => ({
  name: 'abacus-translator',
  contract: 1,
  translator: {
    from: language,
    to: 'opencl-c',
    async translate({ text }) {
      const lines = text
        .trim()
        .split('\n')
        .map((line) => line.split(' '));
      const kernels = lines.map(([name, operator]) => translateKernel(name, operator));
      const emit = () => lines.map(([name, operator]) => write(name, operator, 0).text).join('\n');
      return { program: { kernels, emit }, messages: [] };
    },
  },
});
