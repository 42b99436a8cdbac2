/** A translated kernel that uses images or samplers. It has variants of its own for each choice of formats and samplers. */
import {
  type Binding,
  type Bindings,
  bindingsOf,
  type KernelSignature,
  type Launch,
  type TranslatedKernel,
  type WorkGroupInfo,
} from '@kernelport/core/plugin';
import type { KernelFacts } from '../compilers/wgsl.js';
import { type ImageKey, ImageLaunches } from '../images/launch.js';
import type { WgslKernel } from './kernel.js';
import type { ShaderVariant } from './variant.js';

export class WgslImageKernel implements TranslatedKernel {
  readonly signature: KernelSignature;
  readonly workGroupInfo: WorkGroupInfo;
  readonly takesNull = true;
  readonly #launches: ImageLaunches<WgslKernel>;

  constructor({ declared, sources }: NonNullable<KernelFacts['images']>, kernelFor: (images?: ImageKey) => WgslKernel) {
    const { signature, workGroupInfo } = kernelFor();
    this.signature = declared;
    this.workGroupInfo = workGroupInfo;
    this.#launches = new ImageLaunches({
      declared,
      bound: { signature, sources },
      littleEndian: true,
      create: kernelFor,
    });
  }

  prepare(launch: Launch): Promise<void> | undefined {
    return this.#launches.versionFor(launch).prepare(this.#launches.convert(launch));
  }

  lower(launch: Launch): ShaderVariant {
    const variant = this.#launches.versionFor(launch).lower(this.#launches.convert(launch));
    bindResources(variant, launch, bindingsOf(launch, this.signature));
    return variant;
  }
}

/** Gives the shader's last parameters their textures and samplers. */
function bindResources({ launch, resources = [] }: ShaderVariant, source: Launch, given: Bindings): void {
  const first = launch.sizes.length - resources.length;
  for (let i = 0; i < resources.length; i++) {
    const { argument } = resources[i];
    const known: Binding | undefined = launch.bindings?.[first + i];
    const binding: Binding | undefined =
      typeof argument === 'number' ? given[argument] : (known ?? { kind: 'sampler', ...argument });
    if (typeof argument === 'number') launch.regions[first + i] = source.regions[argument];
    // Launches that are waiting share the list, so it is replaced and never changed.
    if (binding !== known) launch.bindings = Object.assign([...(launch.bindings ?? [])], { [first + i]: binding });
  }
}
