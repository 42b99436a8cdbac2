import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PluginRegistry } from '@kernelport/core';
import { parseFilter } from '@kernelport/device-filter';
import { opencl } from '@kernelport/opencl-native';
import { onTestFinished } from 'vitest';

export const DRIVERS = { PoCL: 'platform=portable', Oclgrind: 'platform=oclgrind' };

export const COUNT = 'kernel void count(global uint* y, uint step) { y[0] = y[0] * 31 + step; }';

/** Builds proxy.c with these macros for the current test, and gives the library's path. */
export function buildProxy(...macros: string[]): string {
  const folder = mkdtempSync(join(tmpdir(), 'kernelport é '));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const library = join(folder, 'libproxy.so');
  const source = fileURLToPath(new URL('proxy.c', import.meta.url));
  const link = ['-Wl,--no-as-needed', '-l:libOpenCL.so.1', '-ldl'];
  execFileSync('cc', ['-shared', '-fPIC', ...macros.map((macro) => `-D${macro}`), source, '-o', library, ...link]);
  return library;
}

/** A context that is disposed when the current test ends. */
export async function open(spec: string, { library, ...options } = {}) {
  const context = await new PluginRegistry([opencl({ library })]).createContext({
    filter: parseFilter(spec),
    ...options,
  });
  onTestFinished(() => context.dispose());
  return context;
}

export async function kernelOf(context, source: string, name: string, options?: string) {
  return (await context.createProgram(source).build({ options })).createKernel(name);
}

/** The start of a script that has `context` open. */
export function opening(spec: string): string {
  return `
    import { PluginRegistry } from '@kernelport/core';
    import { parseFilter } from '@kernelport/device-filter';
    import { opencl } from '@kernelport/opencl-native';
    const context = await new PluginRegistry([opencl()]).createContext({ filter: parseFilter('${spec}'), cache: false });`;
}
