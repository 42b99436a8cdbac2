/** source → includes → defines → instruments → translator, if the device lacks the language → cache → driver. */
import type { Language, Source } from '../contract/language.js';
import type { Translator } from '../contract/plugin.js';
import { listOf } from '../describe.js';
import { BuildError } from '../errors.js';
import { Executable } from '../launch/executable.js';
import type { Toolchain } from '../toolchain.js';
import { Build } from './build.js';
import type { ProgramCache, ProgramReference } from './cache.js';
import type { Envelope } from './envelope.js';
import type { SourceFile } from './files.js';
import { prepareSource, report } from './prepare.js';
import type { Settings } from './settings.js';
import { addTranslatedKernels, runOnce } from './translation.js';

/** How a language reaches a device. */
interface Route {
  readonly language: Language;
  /** The language that the driver compiles. */
  readonly target: Language;
  readonly translator?: Translator;
}

/** The first of the languages that the device compiles itself, or else the first that can be translated for it. */
function findRoute(toolchain: Toolchain, { openDevice }: ProgramCache, names: readonly string[]): Route {
  const native = toolchain.nativeLanguagesOf(openDevice.device);
  for (const name of names) {
    const language = native.find((candidate) => candidate.name === name);
    if (language) return { language, target: language };
  }
  for (const translator of toolchain.translators) {
    const target = native.find((candidate) => candidate.name === translator.to);
    if (!target || !names.includes(translator.from.name)) continue;
    if (toolchain.padsFor(openDevice.device, translator)) return { language: translator.from, target, translator };
    throw new BuildError(
      `Translating ${translator.from.name} to ${target.name} needs buffers that are padded to ` +
        `${translator.allocationPadding} bytes, and ${openDevice.label} does not declare such an allocationPadding`,
    );
  }
  throw new BuildError(
    `${openDevice.label} runs ${listOf(openDevice.device.languages)}, and the program is in ${listOf(names)}. ` +
      'Check the language option of createProgram, choose another device, or register a translator plugin',
  );
}

function adopt(build: Build, compiled: ProgramReference): void {
  const { openDevice, language, probes } = build;
  build.resources.add(compiled);
  build.program = compiled.program;
  report(build, compiled, !compiled.program);
  build.succeeded = compiled.program !== undefined;
  for (const kernel of compiled.program?.kernels ?? []) {
    build.kernels.set(kernel.signature.name, Executable.of({ openDevice, language, probes }, kernel));
  }
  if (compiled.failedKernels) build.addFailures(compiled.failedKernels);
}

async function compile(build: Build, source: Source, cache: ProgramCache, route: Route, debug: boolean): Promise<void> {
  const { openDevice } = build;
  const { target, translator } = route;
  build.source = source;
  build.flags = source.flags;
  if (!translator) return adopt(build, await cache.compile(source, target));

  const result = await translator.translate(source, {
    device: openDevice.device,
    debug,
    runOnce: (program, bytes) => runOnce(cache, target, program, bytes),
    cached: cache.cached,
  });
  build.succeeded = report(build, result, !result.program);
  if (result.program) addTranslatedKernels(build, result.program, cache, target);
  if (result.failedKernels) build.addFailures(result.failedKernels);
}

/** Builds one of a program's sources for one device. A mistake in the source is a build that did not succeed. */
export async function buildSource(
  toolchain: Toolchain,
  cache: ProgramCache,
  sources: ReadonlyMap<string, SourceFile>,
  settings: Settings,
  debug: boolean,
): Promise<Build> {
  const route = findRoute(toolchain, cache, [...sources.keys()]);
  const build = new Build(cache.openDevice, route.language);
  const file = sources.get(route.language.name) as SourceFile;
  const target = { device: cache.openDevice.device, debug };
  const source = await prepareSource(build, file, settings, toolchain.instruments, target);
  if (source) await compile(build, source, cache, route, debug);
  return build;
}

/** Builds from what `Build.export` wrote. */
export async function buildBinary(
  toolchain: Toolchain,
  cache: ProgramCache,
  { header, payload }: Envelope,
): Promise<Build> {
  const { openDevice } = cache;
  const route = findRoute(toolchain, cache, [header.language]);
  const build = new Build(openDevice, route.language);
  const { language, flags } = header;
  if (header.payload === 'source') {
    const text = new TextDecoder().decode(payload);
    await compile(build, { language, text, flags, files: new Map(), locate: () => undefined }, cache, route, false);
    return build;
  }
  const made = `The binary was made for ${header.device} (${header.backend}, driver ${header.driverVersion})`;
  if (
    header.backend !== openDevice.device.backend ||
    header.device !== openDevice.device.name ||
    !openDevice.driver.loadBinary
  ) {
    throw new BuildError(`${made}, and cannot run on ${openDevice.label}. Build it from source for this device`);
  }
  build.flags = flags;
  adopt(build, cache.own(await openDevice.track(openDevice.driver.loadBinary(payload, header.signatures, flags))));
  if (!build.succeeded)
    build.log = `${made}, and driver ${openDevice.device.driverVersion} refused it\n${build.log}`.trim();
  return build;
}
