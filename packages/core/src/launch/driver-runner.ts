/** Runs a driver's own kernel. A view that the kernel cannot take goes through a temporary copy, as packed buffers do. */
import type { Completion, DriverKernel, Launch, Region, RegionRules } from '../contract/driver.js';
import type { Pack, PackedRegion } from '../contract/plugin.js';
import type { KernelSignature } from '../contract/signature.js';
import { ArgumentError } from '../errors.js';
import type { Block } from '../runtime/scratch-pool.js';
import { afterAllocating, allOf, timeLastCall, whenReady } from '../runtime/steps.js';
import type { SpanRegion } from '../runtime/storage.js';
import type { Stream } from '../runtime/stream.js';
import { modeOf } from './parameters/kinds.js';
import { LaunchCopy, type Preparer, type Runner, withPreparation } from './runner.js';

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

/** Where the memory of packs comes from. */
interface Lender {
  take(byteLength: number): Block;
  /** `wasUsed` is false if the launch failed before it reached the driver. */
  giveBack(block: Block, wasUsed: boolean): void;
}

/** Copies regions into temporary memory, launches on that, and copies back what may have been written. */
function launchOnCopies(
  stream: Stream,
  kernel: DriverKernel,
  given: Launch,
  packs: readonly Pack[],
  lender: Lender,
): Completion {
  const { queue } = stream;
  const launch = new LaunchCopy(given);
  const blocks: Block[] = [];
  const copyOf = ({ region, offset }: PackedRegion, pack: number): Region => {
    return { allocation: blocks[pack].allocation, offset, byteLength: region.byteLength };
  };
  const fail = (error: unknown): never => {
    for (const block of blocks.splice(0)) lender.giveBack(block, false);
    throw error;
  };
  const run = (): Completion => {
    launch.signal?.throwIfAborted();
    const completions = [
      ...packs.flatMap(({ inputs }, i) => inputs.map((part) => queue.copy(part.region, copyOf(part, i)))),
      launchNow(stream, kernel, launch),
      ...packs.flatMap(({ outputs }, i) => outputs.map((part) => queue.copy(copyOf(part, i), part.region))),
    ];
    for (const block of blocks.splice(0)) lender.giveBack(block, true);
    return allOf(completions);
  };

  try {
    for (const { index, byteLength } of packs) {
      const block = lender.take(byteLength);
      blocks.push(block);
      launch.regions[index] = { allocation: block.allocation, offset: 0, byteLength };
    }
    // Preparing comes last: during another wait after it, the variant could be evicted.
    const completion = afterAllocating(stream, () => {
      const ready = kernel.prepare?.(launch);
      return ready === undefined ? run() : whenReady(stream, ready, run);
    });
    return blocks.length > 0 ? completion?.catch(fail) : completion;
  } catch (error) {
    return fail(error);
  }
}

/** Each view that breaks the kernel's rules gets new memory, whose padding is zeros. */
function launchWithinRules(stream: Stream, kernel: DriverKernel, rules: RegionRules, launch: Launch): Completion {
  const { signature } = kernel;
  const { openDevice } = stream;
  const { regions } = launch;
  const packs = regions.flatMap((region, index): Pack[] => {
    if (!region || !breaksRules(signature, rules, regions, index)) return [];
    assertSeparate(signature, regions, index, rules);
    const inputs = [{ region, offset: 0 }];
    return [{ index, byteLength: region.byteLength, inputs, outputs: isWritable(signature, index) ? inputs : [] }];
  });
  return launchOnCopies(stream, kernel, launch, packs, {
    take: (byteLength) => ({ allocation: openDevice.allocate(byteLength), byteLength }),
    giveBack({ allocation }, wasUsed) {
      const free = (): void => openDevice.driver.free(allocation);
      if (wasUsed) free();
      else openDevice.release(free);
    },
  });
}

/** A kernel that needs packs does so at every launch, so their memory is kept for the next. */
export function launchOnPacks(
  stream: Stream,
  kernel: DriverKernel,
  launch: Launch,
  packs: readonly Pack[],
): Completion {
  const { scratch } = stream.openDevice;
  return launchOnCopies(stream, kernel, launch, packs, {
    take: (byteLength) => scratch.take(stream, byteLength),
    giveBack: (block) => scratch.giveBack(block, { stream, command: stream.issued }),
  });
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
      if (breaksRules(signature, rules, regions, i)) return launchWithinRules(stream, kernel, rules, launch);
    }
    return direct(stream, launch);
  };
}

export function driverPreparer(kernel: DriverKernel): Preparer {
  const { signature, regionRules: rules } = kernel;
  return async (given) => {
    const launch = new LaunchCopy(given);
    for (const [i, region] of given.regions.entries()) {
      // The launch will get a copy of this view, which starts an allocation.
      if (region && rules && breaksRules(signature, rules, given.regions, i))
        launch.regions[i] = { ...region, offset: 0 };
    }
    await kernel.prepare?.(launch);
  };
}
