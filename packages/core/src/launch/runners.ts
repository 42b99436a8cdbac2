/** The ways from a checked launch to the driver: direct, through temporary copies, through a translator, and probed. */

import { checkCount } from '../checks.js';
import type { Completion, DriverKernel, Launch, Region, RegionRules } from '../contract/driver.js';
import type { Probe, TranslatedKernel, Variant } from '../contract/plugin.js';
import type { KernelSignature } from '../contract/signature.js';
import { ArgumentError } from '../errors.js';
import { afterAllocating, allOf, timeLastCall, whenReady, withScratch } from '../runtime/steps.js';
import type { SpanRegion } from '../runtime/storage.js';
import type { Stream } from '../runtime/stream.js';

/** Hands a launch to a stream whose turn it is. It may hold the stream. */
export type Runner = (stream: Stream, launch: Launch) => Completion;

/** A launch that outlives the call. */
export function copyLaunch(launch: Launch): Launch & { readonly regions: (Region | undefined)[] } {
  const { global, local, offset } = launch;
  return {
    values: launch.values.slice(),
    regions: [...launch.regions],
    sizes: [...launch.sizes],
    dimensions: launch.dimensions,
    global: [...global],
    local: local && [...local],
    offset: offset && [...offset],
    signal: launch.signal,
  };
}

function launchNow(stream: Stream, kernel: DriverKernel, launch: Launch): Completion {
  stream.timing?.begin();
  const completion = stream.queue.launch(kernel, launch);
  timeLastCall(stream);
  return completion;
}

function isWritable(signature: KernelSignature, index: number): boolean {
  const parameter = signature.parameters[index];
  return parameter.kind === 'buffer' && parameter.writable;
}

function alignmentOf({ offsetAlignment }: RegionRules, index: number): number {
  return typeof offsetAlignment === 'number' ? offsetAlignment : offsetAlignment[index];
}

function breaksRules(
  signature: KernelSignature,
  rules: RegionRules,
  regions: Launch['regions'],
  index: number,
): boolean {
  const region: SpanRegion | undefined = regions[index];
  if (region === undefined || region.byteLength === 0) return false;
  if (region.offset !== 0 && region.offset % alignmentOf(rules, index) !== 0) return true;
  if (region.stopsShort && region.byteLength % rules.lengthAlignment !== 0) return true;
  for (let other = 0; other < index && rules.exclusiveWrites; other++) {
    const shares = regions[other]?.allocation === region.allocation;
    if (shares && (isWritable(signature, index) || isWritable(signature, other))) return true;
  }
  return false;
}

function overlap(a: Region, b: Region): boolean {
  const end = Math.min(a.offset + a.byteLength, b.offset + b.byteLength);
  return a.allocation === b.allocation && Math.max(a.offset, b.offset) < end;
}

/** A copy would hide a write from an argument that covers the same memory. */
function assertSeparate(
  signature: KernelSignature,
  regions: Launch['regions'],
  index: number,
  rules: RegionRules,
): void {
  const clash = regions.findIndex(
    (region, other) =>
      other !== index &&
      region !== undefined &&
      overlap(region, regions[index] as Region) &&
      (isWritable(signature, index) || isWritable(signature, other)),
  );
  if (clash < 0) return;
  const [first, second] = [index, clash].map((i) => signature.parameters[i].name);
  throw new ArgumentError(
    `Kernel ${signature.name}: ${first} and ${second} overlap and one is written, which this program allows only ` +
      `for views that start at a multiple of ${alignmentOf(rules, index)} bytes`,
  );
}

/** Runs a driver's kernel as it is given. */
function directRunner(kernel: DriverKernel): Runner {
  return (stream, launch) => {
    const ready = kernel.prepare?.(launch);
    if (ready === undefined) return launchNow(stream, kernel, launch);
    const copy = copyLaunch(launch);
    return whenReady(stream, ready, () => launchNow(stream, kernel, copy));
  };
}

/** Runs a driver's kernel, passing the views that it cannot take through temporary copies. */
export function driverRunner(kernel: DriverKernel): Runner {
  const { signature, regionRules: rules } = kernel;
  const direct = directRunner(kernel);
  if (!rules) return direct;

  const staged = (stream: Stream, given: Launch): Completion => {
    const launch = copyLaunch(given);
    const views = [...given.regions] as Region[];
    const indices = [...views.keys()].filter((i) => breaksRules(signature, rules, views, i));
    for (const index of indices) assertSeparate(signature, views, index, rules);
    const lengths = indices.map((index) => views[index].byteLength);
    const launchOnCopies = (): Completion =>
      withScratch(stream, lengths, (copies) => {
        const completions = indices.map((index, i) => {
          launch.regions[index] = copies[i];
          return stream.queue.copy(views[index], copies[i]);
        });
        completions.push(launchNow(stream, kernel, launch));
        indices.forEach((index, i) => {
          if (isWritable(signature, index)) completions.push(stream.queue.copy(copies[i], views[index]));
        });
        return allOf(completions);
      });
    // The copies will start their allocations, and that is what the kernel must be ready for.
    for (const index of indices) launch.regions[index] = { ...views[index], offset: 0 };
    const ready = kernel.prepare?.(launch);
    return ready ? whenReady(stream, ready, launchOnCopies) : launchOnCopies();
  };

  return (stream, launch) => {
    const { regions } = launch;
    for (let i = 0; i < regions.length; i++)
      if (breaksRules(signature, rules, regions, i)) return staged(stream, launch);
    return direct(stream, launch);
  };
}

/** Runs a translated kernel, compiling each variant the first time that a launch needs it. */
export function translatedRunner(
  kernel: TranslatedKernel,
  compile: (variant: Variant) => Promise<DriverKernel>,
): Runner {
  const runners = new WeakMap<Variant, Runner>();
  return (stream, given) => {
    const { variant, launch } = kernel.lower(given);
    const runner = runners.get(variant);
    if (runner) return runner(stream, launch);
    const copy = copyLaunch(launch);
    const ready = compile(variant).then((compiled) => runners.set(variant, directRunner(compiled)));
    return whenReady(stream, ready, () => runners.get(variant)?.(stream, copy));
  };
}

/** A probe, and the position of its parameter. */
export interface BoundProbe {
  readonly probe: Probe;
  readonly index: number;
}

function probeMemory(stream: Stream, { parameter, byteLength }: Probe): unknown {
  const known = stream.probeMemory.get(parameter);
  if (known && known.byteLength >= byteLength) return known.allocation;
  const allocation = stream.openDevice.allocate(byteLength);
  if (known) stream.openDevice.driver.free(known.allocation);
  stream.probeMemory.set(parameter, { allocation, byteLength });
  return allocation;
}

/** Adds the probes' buffers to each launch, and holds the stream until they have been inspected. */
export function probedRunner(kernel: string, probes: readonly BoundProbe[], inner: Runner): Runner {
  const inspect = (stream: Stream, launch: Launch, { probe, index }: BoundProbe): Promise<void> =>
    probe.inspect({
      kernel,
      device: stream.openDevice.device,
      global: launch.global,
      read: async (offset, byteLength) => {
        checkCount(offset, "The offset of a probe's read", 0, probe.byteLength);
        const bytes = new Uint8Array(
          checkCount(byteLength, "The length of a probe's read", 0, probe.byteLength - offset),
        );
        const { allocation } = launch.regions[index] as Region;
        if (byteLength > 0) await stream.queue.read({ allocation, offset, byteLength }, bytes);
        return bytes;
      },
    });

  const run = (stream: Stream, launch: Launch): Completion => {
    const headers = probes.map(({ probe: { header }, index }) => {
      const { allocation } = launch.regions[index] as Region;
      if (header.length === 0) return undefined;
      return stream.openDevice.track(stream.queue.write({ allocation, offset: 0, byteLength: header.length }, header));
    });
    const ran = Promise.all([...headers, inner(stream, launch)]);
    const inspected = ran.then(async () => {
      // Every probe gets its turn, so that one's failure does not swallow another's prints.
      const failures: unknown[] = [];
      for (const probe of probes) await inspect(stream, launch, probe).catch((error) => failures.push(error));
      if (failures.length > 0) throw failures[0];
    });
    stream.hold(inspected);
    return inspected;
  };

  return (stream, given) => {
    const launch = copyLaunch(given);
    for (const { probe, index } of probes) {
      launch.regions[index] = { allocation: probeMemory(stream, probe), offset: 0, byteLength: probe.byteLength };
    }
    return afterAllocating(stream, () => run(stream, launch));
  };
}
