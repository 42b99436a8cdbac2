import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const RESULT = 'Float32Array(3) [ 2.5, 5, 7.5 ]';

async function start(env) {
  const { stdout } = await promisify(execFile)(process.execPath, [here('../dist/main.js')], {
    env: { ...process.env, ...env },
  });
  return stdout;
}

test.each(['opencl', 'webgpu', 'wasm'])(
  'runs on %s when KERNELPORT_DEVICE asks for it, and says so',
  async (backend) => {
    const output = await start({ KERNELPORT_DEVICE: backend });
    expect(output).toContain(`(${backend}:`);
    expect(output).toContain(RESULT);
  },
);

test('falls back to the built-in device where there is no driver', async () => {
  const empty = mkdtempSync(join(tmpdir(), 'no-drivers-'));
  onTestFinished(() => rmSync(empty, { recursive: true }));
  const output = await start({ OCL_ICD_VENDORS: empty, VK_ICD_FILENAMES: join(empty, 'none.json') });
  expect(output).toContain('(wasm:0:0)');
  expect(output).toContain(RESULT);
});

test("is the README's example", () => {
  expect(readFileSync(here('../../../README.md'), 'utf8')).toContain(readFileSync(here('../src/main.ts'), 'utf8'));
});
