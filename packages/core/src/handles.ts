/** Gives the application handles to memory, and keeps that memory up to date for it. */
import type { Device } from './contract/device.js';
import type { Completion } from './contract/driver.js';
import type { OpenDevice } from './runtime/open-device.js';
import type { Replica } from './runtime/replica.js';
import type { Scheduler } from './runtime/scheduler.js';
import { allOf } from './runtime/steps.js';
import { Span, type Storage } from './runtime/storage.js';
import { homeOf } from './transfer-calls.js';

/** The backend's object for a span. From now on, `flush` brings the data back to that device. */
export function handleOf(scheduler: Scheduler, span: Span, device: Device | undefined): unknown {
  const { storage } = span;
  const openDevice =
    device === undefined ? (storage.exposed?.openDevice ?? homeOf(scheduler, span)) : scheduler.openDeviceOf(device);
  if (!openDevice.driver.handleOf) return undefined;
  openDevice.assertLive();
  const canMove = scheduler.openDevices.length > 1 && !storage.access && !storage.borrower;
  if (canMove) bringTo(scheduler, storage, openDevice);
  const replica = storage.replicas[openDevice.index] as Replica;
  if (canMove) storage.exposed = replica;
  // The application may hold the handle for longer than the buffer, so this memory must not go to another.
  replica.block = undefined;
  return openDevice.driver.handleOf(span.regionOn(replica));
}

/** Puts every command so far on a device's own queue, with the shared data that other devices have written since. */
export function flushDevice(scheduler: Scheduler, openDevice: OpenDevice): Completion {
  if (openDevice.loss) return Promise.reject(openDevice.loss);
  for (const storage of openDevice.writtenElsewhere) if (!storage.disposed) bringTo(scheduler, storage, openDevice);
  openDevice.writtenElsewhere.clear();
  return allOf([...openDevice.streams].map((stream) => stream.submit(() => stream.queue.flush?.())));
}

/** Gives a command that does nothing but move the data, if it must. */
function bringTo(scheduler: Scheduler, storage: Storage, { stream }: OpenDevice): void {
  const spans = [new Span(storage, 0, storage.byteLength)];
  scheduler.issue(stream, { name: 'move', spans, modes: ['update'], regions: [], run: () => undefined }, {});
}
