import type { Compilation, CompilerMessage, DriverProgram } from '@kernelport/core/plugin';
import type { Compiler } from './compiler.js';
import { ignore } from './errors.js';
import { WebGPUKernel } from './kernel.js';
import { UnknownValue } from './wgsl/constants.js';
import { outlineOf } from './wgsl/outline.js';
import { type EntryPoint, reflectEntryPoints } from './wgsl/reflect.js';

/** Compiles a module and every kernel in it, so that no mistake waits for a launch. */
export async function buildProgram(
  compiler: Compiler,
  text: string,
): Promise<Compilation<DriverProgram<WebGPUKernel>>> {
  const { module, messages: compilerMessages } = await compiler.module(text);
  const messages = [...compilerMessages];
  if (!module) return { program: undefined, messages };

  let entryPoints: EntryPoint[];
  try {
    entryPoints = reflectEntryPoints(text);
  } catch (error) {
    const position = error instanceof UnknownValue ? error.position : undefined;
    const message = `The kernels' parameters could not be read: ${(error as Error).message}`;
    return { program: undefined, messages: [...messages, errorAt(text, position, message)] };
  }

  const outcomes = await Promise.allSettled(
    entryPoints.map(async (entryPoint) => {
      const pipeline = entryPoint.launchable ? await compiler.pipeline({ text, entryPoint }) : undefined;
      return new WebGPUKernel(compiler, { text, entryPoint }, pipeline);
    }),
  );
  const kernels: WebGPUKernel[] = [];
  for (const [i, outcome] of outcomes.entries()) {
    if (outcome.status === 'fulfilled') {
      kernels.push(outcome.value);
    } else {
      const position = outlineOf(text).get(entryPoints[i].signature.name)?.name.start;
      messages.push(errorAt(text, position, outcome.reason.message));
    }
  }
  // WebGPU has no call to release a module or a pipeline: they go when they are collected.
  const program = kernels.length === entryPoints.length ? { kernels, handle: module, release: ignore } : undefined;
  return { program, messages };
}

function errorAt(text: string, position: number | undefined, message: string): CompilerMessage {
  if (position === undefined) return { severity: 'error', line: 0, column: 0, message };
  const lines = text.slice(0, position).split('\n');
  return { severity: 'error', line: lines.length, column: lines[lines.length - 1].length + 1, message };
}
