/** Finds out whether a device has a fault by running the fault's case on it, once in each process or worker. */

import type { DeviceFacts, Handle } from '../addon.js';
import type { Connection } from '../connection.js';
import { LaunchRecord } from '../launch-record.js';
import type { FaultCase } from './driver-faults.js';

const findings = new Map<FaultCase, Map<string, Promise<boolean>>>();

function identityOf({ name, version, driverVersion }: DeviceFacts): string {
  return JSON.stringify([name, version, driverVersion]);
}

/** A case that cannot be run counts as failed, since remedies do no harm, and is tried again the next time. */
export function failsCase(connection: Connection, faultCase: FaultCase): Promise<boolean> {
  const byDevice = findings.get(faultCase) ?? new Map<string, Promise<boolean>>();
  findings.set(faultCase, byDevice);
  const identity = identityOf(connection.device);
  const finding =
    byDevice.get(identity) ??
    run(connection, faultCase).then(
      (words) => faultCase.expected.some((word, index) => word !== words[index]),
      () => {
        byDevice.delete(identity);
        return true;
      },
    );
  byDevice.set(identity, finding);
  return finding;
}

/** It uses a queue of its own, so as not to wait behind the user's commands. */
async function run(connection: Connection, { source, expected }: FaultCase): Promise<Int32Array> {
  const { addon, context, device } = connection;
  const handles: Handle[] = [];
  const own = (handle: Handle): Handle => {
    handles.push(handle);
    return handle;
  };
  try {
    const { program, kernels, log } = await connection.buildSource(source, []);
    if (program === undefined) throw new Error(log);
    const kernel = own(kernels[0].handle);
    own(program);
    const bytes = new Uint8Array(Int32Array.BYTES_PER_ELEMENT * expected.length);
    const queue = own(addon.createQueue(context, false));
    const buffer = own(addon.createBuffer(context, bytes.length, bytes));
    const host = own(addon.createHostMemory(context, bytes.length));
    addon.launch(LaunchRecord.ofTask(queue, kernel, buffer, bytes.length), new Uint8Array(0));
    await connection.complete(addon.read(queue, buffer, 0, bytes.length, host, 0), false);
    await connection.ask(() => addon.verify(queue));
    addon.copyFromHost(host, 0, bytes);
    const view = new DataView(bytes.buffer);
    return Int32Array.from(expected, (_, index) => view.getInt32(4 * index, device.littleEndian));
  } finally {
    for (const handle of handles) connection.releaser.release(handle);
  }
}
