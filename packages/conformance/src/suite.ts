import { ArgumentError, type Device } from '@kernelport/core';
import { hostCases } from '#host-cases';
import { ConformanceError } from './assert.js';
import type { Case } from './case.js';
import { argumentCases } from './cases/arguments.js';
import { bufferCases } from './cases/buffers.js';
import { deviceCases } from './cases/devices.js';
import { failureCases } from './cases/failure.js';
import { imageArgumentCases } from './cases/image-arguments.js';
import { imageCases } from './cases/images.js';
import { launchCases } from './cases/launches.js';
import { lifetimeCases } from './cases/lifetimes.js';
import { openclCCases } from './cases/opencl-c.js';
import { openclC2Cases } from './cases/opencl-c-2.js';
import { orderCases } from './cases/order.js';
import { pointerCases } from './cases/pointers.js';
import { programCases } from './cases/programs.js';
import { rectCases } from './cases/rects.js';
import { subGroupCases } from './cases/sub-groups.js';
import { viewCases } from './cases/views.js';
import { Fixture } from './fixture.js';
import type { Target } from './target.js';

/** Far beyond what a simulator needs on a busy machine: only a hang gets here. */
const HANG_MILLISECONDS = 600_000;

const GROUPS = {
  devices: deviceCases,
  buffers: bufferCases,
  views: viewCases,
  rectangles: rectCases,
  images: imageCases,
  arguments: argumentCases,
  'image arguments': imageArgumentCases,
  launches: launchCases,
  order: orderCases,
  programs: programCases,
  failure: failureCases,
  lifetimes: lifetimeCases,
  pointers: pointerCases,
  'opencl-c': openclCCases,
  'opencl-c-2': openclC2Cases,
  'sub-groups': subGroupCases,
  ...hostCases,
};

/** The suite, open on one device. It needs no test framework. */
export interface Suite {
  readonly device: Device;
  /** The names of the cases that apply to the target: `buffers: a new buffer holds zeros`. */
  readonly cases: readonly string[];
  /** Rejects if the case fails, or if it is a known failure and passes. Run one case at a time. */
  run(name: string): Promise<void>;
  close(): Promise<void>;
}

async function runOrTimeOut(run: Case, fixture: Fixture): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const hang = new Promise<never>((_, reject) => {
    const message = `The case did not end within ${HANG_MILLISECONDS / 1000} s`;
    timer = setTimeout(() => reject(new ConformanceError(message)), HANG_MILLISECONDS);
  });
  try {
    await Promise.race([run(fixture).finally(() => fixture.runCleanUps()), hang]);
  } finally {
    clearTimeout(timer);
  }
}

/** Opens the target's device and finds the cases that apply to it. */
export async function openSuite(target: Target): Promise<Suite> {
  const fixture = await Fixture.open(target);
  const cases = new Map<string, Case>();
  for (const [group, members] of Object.entries(GROUPS)) {
    for (const [name, run] of Object.entries(members)) {
      if (run.applies?.(fixture) ?? true) cases.set(`${group}: ${name}`, run);
    }
  }
  const known = new Map(Object.entries(target.knownFailures ?? {}));
  const stale = [...known.keys()].filter((name) => !cases.has(name));
  if (stale.length > 0) {
    await fixture.close();
    throw new ArgumentError(`These known failures are not cases of this target: ${stale.join('; ')}`);
  }

  async function run(name: string): Promise<void> {
    const found = cases.get(name);
    if (!found) throw new ArgumentError(`This target has no case named "${name}"`);
    try {
      await runOrTimeOut(found, fixture);
    } catch (error) {
      if (known.has(name)) return;
      throw error;
    }
    if (known.has(name)) throw new ConformanceError(`It passes, but is listed as a known failure: ${known.get(name)}`);
  }

  return { device: fixture.device, cases: [...cases.keys()], run, close: () => fixture.close() };
}
