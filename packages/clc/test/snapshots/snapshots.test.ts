/**
 * What each stage makes of the programs in `in/` is kept in `out/`, so that a change to the compiler shows in review.
 * To update: `npx vitest run packages/clc/test/snapshots --update`.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { printModule } from '../../src/back/text/print.js';
import { createProgram as createWasmProgram } from '../../src/compilers/wasm.js';
import { createProgram as createWgslProgram } from '../../src/compilers/wgsl.js';
import { limits } from '../back/wgsl/translate.js';
import { messagesOf, moduleOf } from '../front/helpers.js';
import { disassemble } from './wat.js';

/** How many items each program's WebAssembly runs side by side. Where SIMD is not the point, one keeps it short. */
const WIDTHS = { saxpy: 4, barrier: 4, helpers: 1, 'control-flow': 1, vectors: 1, images: 1 };

const read = (name: string): string => readFileSync(new URL(`in/${name}.cl`, import.meta.url), 'utf8');

describe.each(Object.entries(WIDTHS))('%s', (name, width) => {
  const source = { text: read(name) };

  test('IR', () => expect(printModule(moduleOf(source.text))).toMatchFileSnapshot(`out/${name}.ir`));

  test('WGSL', async () => {
    const { text } = createWgslProgram({
      source,
      limits,
      narrowDoubles: false,
      adapter: 'gpu',
      textures: 'gpu',
      trusted: [],
    }).build();
    await expect(text).toMatchFileSnapshot(`out/${name}.wgsl`);
  });

  test('WebAssembly', async () => {
    const program = createWasmProgram({ source, byteOrder: 'little', checked: false, sharedMemory: true });
    const shape = { row: width, globalRow: width, abortable: false };
    const { bytes, batching } = program.module(0, shape, { address: 2 ** 16, isFilled: true });
    expect(batching.width).toBe(width);
    await expect(disassemble(bytes)).toMatchFileSnapshot(`out/${name}.wat`);
  });
});

test('diagnostics', () => expect(`${messagesOf(read('errors')).join('\n')}\n`).toMatchFileSnapshot('out/errors.txt'));

test('every input has snapshots', () => {
  const inputs = [...Object.keys(WIDTHS), 'errors'].map((name) => `${name}.cl`);
  expect(readdirSync(new URL('in', import.meta.url)).sort()).toEqual(inputs.sort());
});
