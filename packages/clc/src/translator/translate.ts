/** The translator's heavy half: OpenCL C source to kernels that WebGPU can run. */
import type { Compilation, Device, KernelSignature, Source, Translation } from '@kernelport/core/plugin';
import { analyse } from '../back/wgsl/passes/pipeline.js';
import { Preparer } from '../back/wgsl/passes/prepare.js';
import { printfBuffer } from '../back/wgsl/passes/printf.js';
import { writeModule } from '../back/wgsl/write/writer.js';
import { Diagnostics } from '../diagnostics.js';
import { compile } from '../front/compile.js';
import { readFlags } from '../front/options.js';
import { libraryFile, type ValidKernel } from '../ir/index.js';
import { WgslKernel } from './kernel.js';
import { printfParameter, printfProbe } from './printf-probe.js';

export interface TranslationOptions {
  readonly narrowDoubles: boolean;
  onPrintf(text: string): void;
}

const FENCE_WARNING =
  'WebGPU has no memory fence: the accesses to this kind of memory are made atomic, but only a barrier orders them';

export function translate(source: Source, device: Device, options: TranslationOptions): Compilation<Translation> {
  const { module, signatures, messages } = compile(source, { fp64: options.narrowDoubles ? 'narrow' : 'none' });
  if (!module) return { program: undefined, messages };
  const preparer = new Preparer({ ...module.math, hardware: device.type === 'gpu' && !device.fallback });
  const diagnostics = new Diagnostics(readFlags(source.flags).onWarning);

  function translateKernel(definition: ValidKernel, signature: KernelSignature): WgslKernel {
    const analysis = analyse(preparer.kernel(definition));
    const fence = analysis.fences.find(({ file }) => file !== libraryFile);
    if (fence) diagnostics.warning(fence, FENCE_WARNING);
    const prints = analysis.pointers.accesses.has(printfBuffer);
    const parameters = prints ? [...signature.parameters, printfParameter] : signature.parameters;
    return new WgslKernel({ ...signature, parameters }, analysis, device.limits);
  }

  const kernels = diagnostics.run(() =>
    module.kernels.flatMap((kernel, i) => diagnostics.attempt(() => translateKernel(kernel, signatures[i])) ?? []),
  );
  const program = kernels && {
    kernels,
    probes: preparer.prints.length > 0 ? [printfProbe(preparer.prints, options.onPrintf)] : [],
    emit: () => writeModule(kernels.map(({ typical }) => typical.shader)).text,
  };
  return { program, messages: [...messages, ...diagnostics.messages] };
}
