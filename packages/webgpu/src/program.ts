import type { Compilation, CompilerMessage, DriverProgram, TextToken } from '@kernelport/core/plugin';
import type { Compiler } from './compiler.js';
import { ignore } from './ignore.js';
import type { ImageKernel } from './images/kernel.js';
import { WebGPUKernel } from './kernel.js';
import { loadImages } from './load-images.js';
import { UnknownValue } from './wgsl/constants.js';
import { outlineOf } from './wgsl/outline.js';
import { type EntryPoint, reflectEntryPoints } from './wgsl/reflect.js';

export type AnyKernel = WebGPUKernel | ImageKernel;

const USES_HANDLES = /\b(texture_|sampler\b)/;

/** Compiles a module and every kernel in it, so that no mistake waits for a launch. */
export async function buildProgram(
  compiler: Compiler,
  original: string,
): Promise<Compilation<DriverProgram<AnyKernel>>> {
  const images = USES_HANDLES.test(original) ? await loadImages() : undefined;
  const text = images?.withStorableFormats(original, compiler.recorder.device) ?? original;
  const { module, messages: compilerMessages } = await compiler.module(text);
  const messages = [...compilerMessages];
  if (!module) return { program: undefined, messages };

  let entryPoints: readonly EntryPoint[];
  try {
    entryPoints = reflectEntryPoints(original);
  } catch (error) {
    const place = error instanceof UnknownValue ? error.token : undefined;
    const message = `The kernels' parameters could not be read: ${(error as Error).message}`;
    return { program: undefined, messages: [...messages, messageAt(place, message)] };
  }

  // An override with no value stops only the kernels that use it, and so the build only if that is all of them.
  const unset = entryPoints.flatMap(({ unsetOverride }) => unsetOverride ?? []);
  const severity = unset.length === entryPoints.length ? 'error' : 'warning';
  for (const { token, message } of unset) messages.push(messageAt(token, message, severity));
  if (unset.length > 0 && severity === 'error') return { program: undefined, messages };

  const outcomes = await Promise.allSettled(
    entryPoints.map(async (entryPoint) => {
      const isUsable = entryPoint.launchable && !entryPoint.unsetOverride;
      if (images && isUsable && entryPoint.handles.length > 0)
        return images.ImageKernel.compile(compiler, { text, entryPoint });
      const pipeline = isUsable ? await compiler.pipeline({ text, entryPoint }) : undefined;
      return new WebGPUKernel(compiler, { text, entryPoint }, pipeline);
    }),
  );
  const kernels: AnyKernel[] = [];
  for (const [i, outcome] of outcomes.entries()) {
    if (outcome.status === 'fulfilled') {
      kernels.push(outcome.value);
    } else {
      messages.push(messageAt(outlineOf(text).get(entryPoints[i].signature.name)?.name, outcome.reason.message));
    }
  }
  // WebGPU has no call to release a module or a pipeline: they go when they are collected.
  const program = kernels.length === entryPoints.length ? { kernels, handle: module, release: ignore } : undefined;
  return { program, messages };
}

function messageAt(
  place: TextToken | undefined,
  message: string,
  severity: CompilerMessage['severity'] = 'error',
): CompilerMessage {
  return { severity, line: place?.line ?? 0, column: place?.column ?? 0, message };
}
