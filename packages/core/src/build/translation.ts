/** Core's side of a translator: it has the driver compile what the translator writes, and runs that. */
import type { DriverKernel, Launch } from '../contract/driver.js';
import type { Language, Source } from '../contract/language.js';
import type { Translation, Variant } from '../contract/plugin.js';
import { PluginError } from '../errors.js';
import { directRunner } from '../launch/driver-runner.js';
import { Executable } from '../launch/executable.js';
import { type CompiledVariant, translatedPreparer, translatedRunner } from '../launch/translated-runner.js';
import { VariantCache } from '../launch/variant-cache.js';
import type { OpenDevice } from '../runtime/open-device.js';
import type { Build } from './build.js';
import type { ProgramCache } from './cache.js';

type Variants = VariantCache<Variant, CompiledVariant>;

async function compileVariant(
  cache: ProgramCache,
  language: Language,
  { text, kernel: name }: Variant,
): Promise<{ readonly kernel: DriverKernel; release(): void }> {
  const source: Source = {
    language: language.name,
    text,
    flags: [],
    files: new Map(),
    isVariant: true,
    locate: () => undefined,
  };
  const { program, messages, log, release } = await cache.compile(source, language);
  const kernel = program?.kernels.find(({ signature }) => signature.name === name);
  if (kernel) return { kernel, release };
  release();
  const said = messages.find(({ severity }) => severity === 'error')?.message ?? log ?? 'it has no such kernel';
  throw new PluginError(
    `${cache.openDevice.label} refused the ${language.name} that kernel ${name} was translated to: ${said}`,
  );
}

function createVariants(cache: ProgramCache, language: Language): Variants {
  return new VariantCache({
    async compile(variant) {
      const { kernel, release } = await compileVariant(cache, language, variant);
      return { kernel, run: directRunner(kernel), release };
    },
    release: (variant) => variant.release(),
  });
}

/** Released at once, a variant would be compiled again for each launch that is still waiting its turn. */
function releasedAfterLaunches(openDevice: OpenDevice, caches: readonly Variants[]): { release(): void } {
  const releaseAll = (): void => {
    for (const variants of caches) variants.release();
  };
  return { release: () => openDevice.release(releaseAll) };
}

/** Gives a build the kernels of a translation into `target`. Nothing is compiled before a launch needs it. */
export function addTranslatedKernels(
  build: Build,
  translation: Translation,
  cache: ProgramCache,
  target: Language,
): void {
  const { openDevice, language } = build;
  const origin = { openDevice, language, probes: [...build.probes, ...(translation.probes ?? [])] };
  const caches: Variants[] = [];
  for (const kernel of translation.kernels) {
    const variants = createVariants(cache, target);
    caches.push(variants);
    const [runner, preparer] = [translatedRunner(kernel, variants), translatedPreparer(kernel, variants)];
    build.kernels.set(kernel.signature.name, new Executable(origin, kernel, runner, preparer));
  }
  build.translation = translation;
  build.resources.add(releasedAfterLaunches(openDevice, caches));
}

/** `BuildTarget.runOnce`. It shares no memory with the user's commands, so it goes straight to the driver. */
export async function runOnce(
  cache: ProgramCache,
  language: Language,
  program: Variant,
  bytes: Uint8Array,
): Promise<Uint8Array> {
  const { openDevice } = cache;
  const { driver, stream } = openDevice;
  const contents = new Uint8Array(bytes);
  openDevice.assertLive();
  const { kernel, release } = await compileVariant(cache, language, program);
  try {
    const { name, parameters, groupSize } = kernel.signature;
    if (parameters.length !== 1 || parameters[0].kind !== 'buffer' || contents.length === 0) {
      throw new PluginError(`runOnce needs at least one byte, and a buffer as the only parameter of kernel ${name}`);
    }
    openDevice.assertLive();
    const region = {
      allocation: openDevice.allocate(contents.length, contents),
      offset: 0,
      byteLength: contents.length,
    };
    const launch: Launch = {
      values: new Uint8Array(),
      regions: [region],
      sizes: [0],
      dimensions: 1,
      global: groupSize ?? [1, 1, 1],
      local: groupSize,
      offset: undefined,
      signal: undefined,
    };
    try {
      const ready = kernel.prepare?.(launch);
      if (ready) await openDevice.track(ready);
      openDevice.assertLive();
      const ran = Promise.all([driver.queue.launch(kernel, launch), stream.read(region, contents)]);
      await openDevice.waitInBuild(ran);
      return contents;
    } finally {
      openDevice.release(() => driver.free(region.allocation));
    }
  } finally {
    release();
  }
}
