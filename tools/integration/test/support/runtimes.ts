/** Runs the project's commands under other JavaScript runtimes, or with other drivers. */
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { expect } from 'vitest';
import { CACHE, ROOT } from '../../../setup/src/environment.mjs';
import { installDeno } from '../../../setup/src/external-tools.mjs';

export interface Runtime {
  /** The executable, and the arguments that come before a script's path. */
  readonly command: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
}

/** The Node that runs the tests. */
export function node(env?: Runtime['env']): Runtime {
  return { command: [process.execPath, '--expose-gc'], env };
}

/** Deno, whose WebGPU is wgpu with the shader compiler naga, as in Firefox. */
export function deno(): Runtime {
  return {
    command: [installDeno(), 'run', '--allow-all', '--v8-flags=--expose-gc'],
    env: { DENO_WEBGPU_BACKEND: 'vulkan', DENO_DIR: join(CACHE, 'deno'), DENO_NO_UPDATE_CHECK: '1' },
  };
}

/** Runs the command in the repository's root and gives what it printed, which a failure's message has too. */
export function run({ command: [program, ...first], env }: Runtime, ...args: string[]): Promise<string> {
  const options = { cwd: ROOT, env: { ...process.env, NO_COLOR: '1', ...env }, maxBuffer: 2 ** 26 };
  return new Promise((resolve, reject) => {
    execFile(program, [...first, ...args], options, (error, stdout) => {
      if (error) reject(new Error(`${error.message}${stdout}`));
      else resolve(stdout);
    });
  });
}

/** Runs the conformance suite. `args` are options of bin/conformance.mjs. */
export async function expectConformance(runtime: Runtime, device: string, ...args: string[]): Promise<void> {
  const output = await run(
    runtime,
    'tools/integration/bin/conformance.mjs',
    '--launches=5000',
    `--device=${device}`,
    ...args,
  );
  expect(output).toMatch(/^(\d+) of \1 cases passed/m);
}

/** Compares the results of random kernels on a device with the built-in device's. */
export async function expectAgreement(runtime: Runtime, device: string, count: number): Promise<void> {
  const args = [`--devices=wasm ${device}`, `--count=${count}`, '--size=small', '--quiet'];
  expect(await run(runtime, 'tools/random-kernels/dist/main.js', ...args)).toContain(`${count} of ${count} small`);
}
