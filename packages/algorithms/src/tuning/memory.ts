/** Remembers the fastest settings of each task, for each device and driver. */
import { ArgumentError, ComputeContext, type Device } from '@kernelport/core';
import { store } from '#store';
import { describe, ignore } from '../checks.js';

/** One way to run a task: sizes, flags or names. */
export type TuningSettings = Readonly<Record<string, number | string | boolean>>;

/** As JSON. Each is read from the store once. */
const remembered = new Map<string, Promise<string | undefined>>();

let revision = 0;

/** Changes whenever `recall` may give another answer. */
export const currentRevision = (): number => revision;

function keyOf(device: Device, task: string): string {
  return JSON.stringify([device.backend, device.platform.version, device.name, device.driverVersion, task]);
}

const textOf = (settings: TuningSettings): string => JSON.stringify(settings, Object.keys(settings).sort());

export function checkDevice(context: ComputeContext, device: Device | undefined): Device {
  if (!(context instanceof ComputeContext)) throw new ArgumentError(`Expected a context; got ${describe(context)}`);
  if (device === undefined) return context.primaryDevice;
  const own = context.devices.find(({ id }) => id === device?.id);
  if (own) return own;
  const ids = context.devices.map(({ id }) => id).join(', ');
  throw new ArgumentError(`device must be one of the context's (${ids}); got ${describe(device?.id ?? device)}`);
}

/** The candidate that was remembered, or else the first. What is stored only ever selects, so a bad file does no harm. */
export async function recall<S extends TuningSettings>(
  device: Device,
  task: string,
  candidates: readonly S[],
  formerly?: (candidate: S) => TuningSettings,
): Promise<S> {
  const key = keyOf(device, task);
  if (!remembered.has(key)) remembered.set(key, store.get(key).catch(ignore));
  const text = await remembered.get(key);
  const isStored = (candidate: S): boolean =>
    [candidate, formerly?.(candidate) ?? candidate].map(textOf).includes(text as string);
  return (text && candidates.find(isStored)) || candidates[0];
}

/** For this process only. `undefined` returns to what the store has. */
export function prefer(device: Device, task: string, settings: TuningSettings | undefined): void {
  revision++;
  if (settings) remembered.set(keyOf(device, task), Promise.resolve(textOf(settings)));
  else remembered.delete(keyOf(device, task));
}

/** Where the store cannot be written, the settings last as long as the process. */
export async function remember(device: Device, task: string, settings: TuningSettings): Promise<void> {
  prefer(device, task, settings);
  await store.set(keyOf(device, task), textOf(settings)).catch(ignore);
}
