/** The launch half of the translator. `compilers/wgsl.ts` is the compile half, which a large source runs in a worker. */
import type { BuildTarget, Compilation, Device, Source, Translation } from '@kernelport/core/plugin';
import type { KernelFacts, WgslInput, WgslProgram } from '../compilers/wgsl.js';
import type { TextureDriver } from '../images/kernel.js';
import type { ImageKey } from '../images/launch.js';
import { ProgramHandle } from '../worker/program-handle.js';
import type { Compiler } from '../worker/protocol.js';
import { withDiskCache } from './disk-cache.js';
import { adapterKind, withExactHalves, withExactInstructions } from './instruction-check.js';
import { WgslKernel } from './kernel.js';
import { Views } from './views.js';

export interface TranslationOptions {
  readonly narrowDoubles: boolean;
  readonly fp64: boolean;
  onPrintf(text: string): void;
}

const compiler: Compiler<WgslInput, WgslProgram> = { name: 'wgsl', load: () => import('#compilers/wgsl') };

function textureDriverOf(device: Device): TextureDriver {
  if (adapterKind(device) === 'gpu') return 'gpu';
  return /swiftshader/i.test(device.name) ? 'swiftshader' : 'other';
}

export async function translate(
  { text, flags }: Source,
  given: BuildTarget,
  { narrowDoubles, fp64, onPrintf }: TranslationOptions,
): Promise<Compilation<Translation>> {
  const target = withDiskCache(given);
  const { limits } = target.device;
  const mayUseSubGroups = limits.minSubgroupSize && /sub_group_|work_group_(?:a|br|r|sc)/.test(text);
  const subGroupSizes = mayUseSubGroups
    ? await (await import('./sub-group-check.js')).usableSubGroupSizes(target)
    : undefined;
  const input = {
    subGroupSizes,
    source: { text, flags },
    limits,
    narrowDoubles,
    fp64,
    adapter: adapterKind(target.device),
    textures: textureDriverOf(target.device),
  };
  const { handle, build } = await withExactHalves(target, (halves) =>
    withExactInstructions(target, async (trusted) => {
      const handle = new ProgramHandle(compiler, { ...input, trusted, halves }, target.cached);
      const build = await handle.call('build');
      return { handle, build, assumed: build.assumed, halfUses: build.halfUses };
    }),
  );
  const withImages = build.kernels?.some(({ images }) => images) ? await import('./image-kernel.js') : undefined;
  const mayPack = ({ buffers }: KernelFacts) => buffers.length > limits.maxBufferArguments;
  const packing = build.kernels?.some(mayPack) ? await import('./packed-views.js') : undefined;
  const printing = build.prints.length > 0 ? await import('./printf-probe.js') : undefined;
  const program = build.kernels && {
    kernels: build.kernels.map((facts, index) => {
      const views = packing && mayPack(facts) ? packing.PackedViews : Views;
      const kernelFor = (images?: ImageKey) => new WgslKernel(handle, index, facts, limits, views, images);
      return withImages && facts.images ? new withImages.WgslImageKernel(facts.images, kernelFor) : kernelFor();
    }),
    probes: printing ? [printing.printfProbe(build.prints, onPrintf)] : [],
    emit: () => build.text,
  };
  return { program, messages: build.messages, failedKernels: build.failedKernels };
}
