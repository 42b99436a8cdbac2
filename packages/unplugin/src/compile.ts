/** Turns one kernel file into the code of its module, and saves its declarations. */
import { sep } from 'node:path';
import { BuildError, ComputeError, type Diagnostic } from '@kernelport/core';
import type { UnpluginMessage } from 'unplugin';
import { saveDeclarations } from './declaration-file.js';
import { moduleData } from './generator/module-data.js';
import { corePackageFor } from './generator/project.js';
import { readWithStandIns } from './generator/stand-ins.js';
import { writeModule } from './generator/write.js';
import { hotReloadCode } from './hot.js';
import { openKernelFile } from './languages.js';
import type { KernelportOptions } from './options.js';

export interface Compiled {
  /** The file and its includes, as far as the compiler got. */
  readonly files: ReadonlySet<string>;
  readonly warnings: readonly UnpluginMessage[];
  /** There is either code or an error. */
  readonly code?: string;
  readonly error?: UnpluginMessage;
}

function located(message: string, diagnostic: Diagnostic | undefined): UnpluginMessage {
  if (!diagnostic?.line) return { message };
  const { file, line, column } = diagnostic;
  return { message, id: file, loc: { file, line, column: Math.max(0, column - 1) } };
}

/** `hot` is the bundler's expression for its hot-reload interface, while it has one. */
export async function compile(path: string, given: KernelportOptions, hot: string | undefined): Promise<Compiled> {
  const { check = true, types = true, ...options } = given;
  const { reader, read } = await openKernelFile(path);
  try {
    const { kernels, ...messages } = await readWithStandIns(reader, options, (own) => read(reader, own, check));
    const warnings = messages.warnings.length > 0 ? [located(messages.log, messages.warnings[0])] : [];
    const data = moduleData(reader, options, kernels);
    const core = corePackageFor(path);
    if (types && !path.includes(`${sep}node_modules${sep}`)) {
      await saveDeclarations(path, writeModule(data, kernels, 'd.ts', core)).catch(({ message }) => {
        warnings.push({ message: `No types were saved: ${message}` });
      });
    }
    const code = writeModule(data, kernels, 'js', core) + (hot ? hotReloadCode(hot, kernels) : '');
    return { files: reader.dependencies, warnings, code };
  } catch (error) {
    if (!(error instanceof ComputeError)) throw error;
    const first =
      error instanceof BuildError ? error.diagnostics.find(({ severity }) => severity === 'error') : undefined;
    return { files: reader.dependencies, warnings: [], error: located(error.message, first) };
  }
}
