/** Lists devices. A driver, platform or device that fails or hangs is reported, and does not hide the others. */
import { preloadFrontEnd } from '@kernelport/clc/internal/native';
import { type BackendListing, type FoundDevice, type Platform, timers } from '@kernelport/core/plugin';
import { type Addon, addonPath, type Handle, loadAddon, TARGET } from './addon.js';
import { Connection } from './connection.js';
import { describeDevice } from './describe-device.js';
import { OpenCLDriver } from './driver.js';
import { messageOf, type NativeError, toComputeError } from './errors.js';
import { driverFaults } from './faults/driver-faults.js';
import { stopRepeatedLoads, withPoclCache } from './faults/pocl-environment.js';
import { REMEDIES, SYSTEM } from './remedies.js';
import { explainSkippedDrivers } from './skipped-drivers.js';

const TIMEOUT_SECONDS = 30;

class NoAnswer extends Error {}

/** The timer is also what keeps the process alive meanwhile. */
function withTimeout<T>(answer: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(new NoAnswer(`the driver gave no answer in ${TIMEOUT_SECONDS} seconds`));
    const cancel = timers.after(TIMEOUT_SECONDS * 1000, giveUp, { keepAlive: true });
    answer.then(resolve, reject).finally(cancel);
  });
}

function unavailable(reason: string, remedy: string): BackendListing {
  return { devices: [], unavailable: [{ reason, remedy }] };
}

async function merge(pending: readonly (BackendListing | Promise<BackendListing>)[]): Promise<BackendListing> {
  const listings = await Promise.all(pending);
  return {
    devices: listings.flatMap((listing) => listing.devices),
    unavailable: listings.flatMap((listing) => listing.unavailable),
  };
}

export async function discover(library: string | undefined): Promise<BackendListing> {
  const path = addonPath();
  let addon: Addon;
  try {
    addon = loadAddon(path);
  } catch (error) {
    return unavailable(`The OpenCL addon for ${TARGET} cannot be loaded: ${messageOf(error)}`, REMEDIES.addon());
  }
  const named = library ?? process.env.KERNELPORT_OPENCL_LIBRARY;
  const failures: string[] = [];
  for (const candidate of named ? [named] : SYSTEM.libraries) {
    try {
      return await withPoclCache(() => listLibrary(addon, candidate, !named));
    } catch (error) {
      if (error instanceof NoAnswer || (error as NativeError).routine) {
        return unavailable(`An OpenCL driver failed to start: ${messageOf(error)}`, REMEDIES.brokenDriver);
      }
      failures.push(messageOf(error));
    }
  }
  const remedy = named ? REMEDIES.namedLibrary : SYSTEM.installLibrary;
  return unavailable(`The OpenCL library cannot be loaded: ${failures[0]}`, remedy);
}

async function listLibrary(addon: Addon, library: string, isSystemLoader: boolean): Promise<BackendListing> {
  const listing = addon.listPlatforms(library);
  // Drivers take a while to start, on another thread.
  preloadFrontEnd(listing);
  const platforms = await withTimeout(listing);
  const skipped = isSystemLoader
    ? await explainSkippedDrivers(platforms.length, (driver) => withTimeout(addon.checkDriver(driver)))
    : [];
  return merge([
    ...(platforms.length === 0 ? [unavailable('The OpenCL library found no driver', SYSTEM.installDriver)] : []),
    ...platforms.map((platform, index) => listPlatform(addon, platform, index)),
    ...skipped.map((reason) => unavailable(reason, REMEDIES.brokenDriver)),
  ]);
}

async function listPlatform(addon: Addon, handle: Handle, index: number): Promise<BackendListing> {
  let label = `OpenCL platform ${index}`;
  try {
    const platform: Platform = { index, ...(await withTimeout(addon.describePlatform(handle))) };
    label += ` (${platform.name})`;
    const devices = await withTimeout(addon.listDevices(handle));
    if (devices.length === 0) {
      const remedy = /pocl/i.test(platform.version) ? REMEDIES.emptyPocl : REMEDIES.emptyPlatform;
      return unavailable(`${label} has no devices`, remedy);
    }
    return await merge(devices.map((device, position) => listDevice(addon, device, platform, position)));
  } catch (error) {
    return unavailable(`${label} cannot be used: ${messageOf(error)}`, REMEDIES.brokenDriver);
  } finally {
    addon.release(handle);
  }
}

async function listDevice(addon: Addon, handle: Handle, platform: Platform, index: number): Promise<BackendListing> {
  const label = `Device ${index} of OpenCL platform ${platform.index} (${platform.name})`;
  try {
    const facts = await withTimeout(addon.describeDevice(handle));
    if (!facts.available) return unavailable(`${label} is not available`, REMEDIES.emptyPlatform);
    if (driverFaults['loads-past-barriers'].affects(facts)) stopRepeatedLoads();
    const open: FoundDevice['open'] = async ({ profiling, log }) => {
      try {
        const context = await withTimeout(addon.createContext(handle));
        return await OpenCLDriver.open(new Connection(addon, context, facts, profiling), log);
      } catch (error) {
        throw toComputeError(error);
      }
    };
    return { devices: [{ description: describeDevice(facts, platform, index), open }], unavailable: [] };
  } catch (error) {
    return unavailable(`${label} cannot be used: ${messageOf(error)}`, REMEDIES.brokenDriver);
  }
}
