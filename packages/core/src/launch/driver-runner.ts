/** Runs a driver's own kernel. A view that the kernel cannot take goes through a temporary copy. */
import type { Completion, DriverKernel, Launch, Region, RegionRules } from '../contract/driver.js';
import type { KernelSignature } from '../contract/signature.js';
import { ArgumentError } from '../errors.js';
import { afterAllocating, allOf, timeLastCall, whenReady } from '../runtime/steps.js';
import type { SpanRegion } from '../runtime/storage.js';
import type { Stream } from '../runtime/stream.js';
import { modeOf } from './parameters/kinds.js';
import { LaunchCopy, type Runner, withPreparation } from './runner.js';

function launchNow(stream: Stream, kernel: DriverKernel, launch: Launch): Completion {
  stream.timing?.begin();
  const completion = stream.queue.launch(kernel, launch);
  timeLastCall(stream);
  return completion;
}

function isWritable(signature: KernelSignature, index: number): boolean {
  return modeOf(signature.parameters[index]) !== 'read';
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

/** Launches with temporary copies in place of the views that break the kernel's rules. */
function launchOnCopies(stream: Stream, kernel: DriverKernel, rules: RegionRules, given: Launch): Completion {
  const { signature } = kernel;
  const { openDevice, queue } = stream;
  const launch = new LaunchCopy(given);
  const views = [...given.regions] as Region[];
  const indices = [...views.keys()].filter((index) => breaksRules(signature, rules, views, index));
  for (const index of indices) assertSeparate(signature, views, index, rules);
  const copies: Region[] = [];

  const free = (): void => {
    for (const { allocation } of copies.splice(0)) openDevice.release(() => openDevice.driver.free(allocation));
  };
  const fail = (error: unknown): never => {
    free();
    throw error;
  };
  const run = (): Completion => {
    launch.signal?.throwIfAborted();
    const completions = indices.map((index, i) => queue.copy(views[index], copies[i]));
    completions.push(launchNow(stream, kernel, launch));
    indices.forEach((index, i) => {
      if (isWritable(signature, index)) completions.push(queue.copy(copies[i], views[index]));
    });
    for (const { allocation } of copies.splice(0)) openDevice.driver.free(allocation);
    return allOf(completions);
  };

  try {
    for (const index of indices) {
      const { byteLength } = views[index];
      const copy = { allocation: openDevice.allocate(byteLength), offset: 0, byteLength };
      copies.push(copy);
      launch.regions[index] = copy;
    }
    // Preparing comes last: during another wait after it, the variant could be evicted.
    const completion = afterAllocating(stream, () => {
      const ready = kernel.prepare?.(launch);
      return ready === undefined ? run() : whenReady(stream, ready, run);
    });
    return copies.length > 0 ? completion?.catch(fail) : completion;
  } catch (error) {
    return fail(error);
  }
}

/** Runs a driver's kernel on the regions as they are. */
export function directRunner(kernel: DriverKernel): Runner {
  return withPreparation(kernel, (stream, launch) => launchNow(stream, kernel, launch));
}

/** Runs a driver's kernel on any regions. */
export function driverRunner(kernel: DriverKernel): Runner {
  const { signature, regionRules: rules } = kernel;
  const direct = directRunner(kernel);
  if (!rules) return direct;
  return (stream, launch) => {
    const { regions } = launch;
    for (let i = 0; i < regions.length; i++) {
      if (breaksRules(signature, rules, regions, i)) return launchOnCopies(stream, kernel, rules, launch);
    }
    return direct(stream, launch);
  };
}
