import { clc } from '@kernelport/clc';

export const limits = {
  maxBufferArgumentBytes: 2 ** 31,
  maxBufferArguments: 8,
  localMemoryBytes: 16_384,
  maxGroupItems: 256,
  maxGroupSize: [256, 256, 64],
  offsetAlignment: 256,
};

/** Translates for a GPU that has WebGPU's least limits. */
export async function translate(text: string, flags: string[] = []) {
  const { program, messages } = await clc().translator.translate({ text, flags }, { device: { type: 'gpu', limits } });
  if (!program) throw new Error(messages[0].message);
  return program;
}
