import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openPage } from '../support/browser.js';
import { openWebGpu } from './devices.js';

const MODULE = `
  import { clc } from '@kernelport/clc';
  import { PluginRegistry } from '@kernelport/core';
  import { webgpu } from '@kernelport/webgpu';

  export async function run(source) {
    return (${outputsOf})(await new PluginRegistry([webgpu(), clc()]).createContext(), source);
  }`;

const node = await openWebGpu();

async function outputsOf(context, source) {
  const program = await context.createProgram(source).build();
  const outputs = {};
  for (const kernel of program.createAllKernels()) {
    const out = context.createBuffer('uint', 1024);
    const input = context.createBuffer(Uint32Array.from({ length: 1024 }, (_, i) => i * i));
    kernel.launch([out, input], { global: 16, local: 8 });
    outputs[kernel.name] = [...(await out.read())];
  }
  return outputs;
}

test('Chromium takes the barriers that Dawn in Node takes', async () => {
  const source = readFileSync(new URL('barriers.cl', import.meta.url), 'utf8');
  const page = await openPage({ module: MODULE });
  try {
    expect(await page.call('run', source)).toEqual(await outputsOf(node, source));
    expect(page.problems).toEqual([]);
  } finally {
    await page.close();
  }
});
