import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { clc } from '@kernelport/clc';
import { ArgumentError, local, PluginRegistry } from '@kernelport/core';
import { webgpu } from '@kernelport/webgpu';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { kernelOf, openWebGpu } from './devices.js';

const SOURCE = `
  #warning mind the gap
  constant int table[] = {3, 5, 7, 9};
  kernel void k(global int* p, local int* tile) {
    int i = get_local_id(0);
    tile[i] = table[i] * FACTOR;
    barrier(CLK_LOCAL_MEM_FENCE);
    p[i] = tile[get_local_size(0) - 1 - i];
    if (i == 0) printf("%d", p[0]);
  }`;

describe('prepare', async () => {
  const onPrintf = vi.fn();
  const context = await openWebGpu({ onPrintf });
  const kernel = await kernelOf(context, SOURCE, '-DFACTOR=2');
  const whole = context.createBuffer('int', 5);
  const args = { p: whole.subarray(1), tile: local(16) };

  test('leaves the launch nothing to compile, and prints nothing', async () => {
    const compile = vi.spyOn(context.getHandle(), 'createComputePipelineAsync');
    await kernel.prepare(args, { global: 4, local: 4 });
    expect(compile).toHaveBeenCalledTimes(1);
    expect(onPrintf).not.toHaveBeenCalled();
    kernel.launch(args, { global: 4, local: 4 });
    expect([...(await whole.read())]).toEqual([0, 18, 14, 10, 6]);
    expect(compile).toHaveBeenCalledTimes(1);
    expect(onPrintf.mock.calls).toEqual([['18']]);
  });

  test('rejects for what a launch would refuse, and for an abort', async () => {
    await expect(kernel.prepare({ p: whole }, { global: 4 })).rejects.toThrow(ArgumentError);
    const controller = new AbortController();
    const prepared = kernel.prepare(args, { global: 2, local: 2, signal: controller.signal });
    controller.abort('enough');
    await expect(prepared).rejects.toBe('enough');
  });
});

describe('translations on disk', () => {
  function createFolder() {
    const directory = mkdtempSync(join(tmpdir(), 'kernelport translations é-'));
    onTestFinished(() => rmSync(directory, { recursive: true }));
    return directory;
  }

  /** Builds and runs in a new context, and counts what had to be computed. */
  async function run(directory, { factor = 2, wrap = (translation) => translation } = {}) {
    let computed = 0;
    const printed = [];
    const plugin = clc({ onPrintf: (text) => printed.push(text) });
    const counting = (compute) => () => {
      computed++;
      return compute();
    };
    const translate = async (source, target) => {
      const cached = (key, compute) => target.cached(key, counting(compute));
      return wrap(await plugin.translator.translate(source, { ...target, cached }));
    };
    const plugins = [webgpu(), { ...plugin, translator: { ...plugin.translator, translate } }];
    const context = await new PluginRegistry(plugins).createContext({ cache: { directory } });
    const kernel = await kernelOf(context, SOURCE, `-DFACTOR=${factor}`);
    const p = context.createBuffer('int', 4);
    kernel.launch({ p, tile: local(16) }, { global: 4, local: 4 });
    const result = { values: [...(await p.read())], printed, log: kernel.program.getBuildLog() };
    await context.dispose();
    return { computed, result };
  }

  test('serve a later context whole, but not a build with other options', async () => {
    const directory = createFolder();
    const first = await run(directory);
    expect(first).toEqual({
      computed: 2,
      result: { values: [18, 14, 10, 6], printed: ['18'], log: expect.stringMatching(/test\.cl:2.*mind the gap/) },
    });
    expect(await run(directory)).toEqual({ ...first, computed: 0 });
    expect(await run(directory, { factor: 3 })).toMatchObject({ computed: 2, result: { values: [27, 21, 15, 9] } });
  });

  test('are made again if they are damaged', async () => {
    const directory = createFolder();
    const first = await run(directory);
    for (const path of readdirSync(directory).map((name) => join(directory, name))) {
      writeFileSync(path, readFileSync(path, 'latin1').replaceAll('p', 'q'), 'latin1');
    }
    expect(await run(directory)).toEqual(first);
  });

  test('still serve a plugin that wraps kernels and leaves out prepare', async () => {
    const directory = createFolder();
    const { result } = await run(directory);
    const withoutPrepare = (kernel) => ({ ...kernel, lower: (launch) => kernel.lower(launch) });
    const wrap = ({ program, messages }) => ({
      messages,
      program: { ...program, kernels: program.kernels.map(withoutPrepare) },
    });
    expect(await run(directory, { wrap })).toEqual({ computed: 0, result });
  });
});
