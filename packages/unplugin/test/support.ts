import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { onTestFinished } from 'vitest';
import kernelport, { type KernelportOptions } from '../dist/esbuild.js';

export const pathOf = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** A folder with the files, in which this package's dependencies are installed. */
export function project(files: Record<string, string>): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'kernelport é ')));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  symlinkSync(pathOf('../node_modules'), join(folder, 'node_modules'));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

export const evaluate = (code: string) => import(`data:text/javascript;base64,${Buffer.from(code).toString('base64')}`);

/** Bundles one kernel file, and gives its exports and esbuild's warnings. */
export async function importKernels(folder: string, name: string, options?: KernelportOptions) {
  const { outputFiles, warnings } = await build({
    entryPoints: [join(folder, name)],
    bundle: true,
    format: 'esm',
    write: false,
    logLevel: 'silent',
    plugins: [kernelport(options)],
  });
  return { ...(await evaluate(outputFiles[0].text)), warnings: warnings.map(({ text }) => text) };
}
