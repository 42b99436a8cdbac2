import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

const BIN = fileURLToPath(new URL('../bin/kernelport.js', import.meta.url));

export const SAXPY_CL = `kernel void saxpy(global float* y, global const float* x, float a) {
  y[get_global_id(0)] += a * x[get_global_id(0)];
}
`;

export const SAXPY_WGSL = `struct Params { a: f32 }
@group(0) @binding(0) var<storage, read_write> y: array<f32>;
@group(0) @binding(1) var<storage, read> x: array<f32>;
@group(0) @binding(2) var<uniform> params: Params;
@compute @workgroup_size(1) fn saxpy(@builtin(global_invocation_id) id: vec3u) { y[id.x] += params.a * x[id.x]; }
`;

/** The environment of a machine with no OpenCL or Vulkan driver. */
export const NO_DRIVERS = { OCL_ICD_VENDORS: '/nonexistent', VK_ICD_FILENAMES: '/nonexistent' };

export function execute(file: string, args: string[], options: object) {
  return new Promise((resolve) => {
    execFile(file, args, options, (error, stdout, stderr) => {
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr });
    });
  });
}

/** A folder of a user's, with these files, in which `kernelport` can be run. Words are split at spaces. */
export function project(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'my café '));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return {
    folder,
    kernelport: (words: string, env = {}) =>
      execute(process.execPath, [BIN, ...words.split(' ').filter(Boolean)], {
        cwd: folder,
        env: { ...process.env, ...env },
      }),
  };
}

/** A .npy file, put together as its specification says. */
export function npy(descr: string, shape: string, data: ArrayBufferView, { version = 1, fortran = false } = {}) {
  const header = `{'descr': ${descr}, 'fortran_order': ${fortran ? 'True' : 'False'}, 'shape': ${shape}, }`;
  const length = Buffer.alloc(version === 1 ? 2 : 4);
  const text = Buffer.from(header, version === 3 ? 'utf8' : 'latin1');
  const ending = `${' '.repeat(63 - ((8 + length.length + text.length) % 64))}\n`;
  length.writeUInt16LE(text.length + ending.length);
  return Buffer.concat([
    Buffer.from(`\x93NUMPY${String.fromCharCode(version, 0)}`, 'latin1'),
    length,
    text,
    Buffer.from(ending),
    new Uint8Array(data.buffer, data.byteOffset, data.byteLength),
  ]);
}
