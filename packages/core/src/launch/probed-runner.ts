/** Runs a kernel that reports to the host, as one with assertions or `printf` does, through the buffers of probes. */
import { checkCount } from '../checks.js';
import type { Binding } from '../contract/binding.js';
import type { Completion, Launch, Region } from '../contract/driver.js';
import type { Probe } from '../contract/plugin.js';
import type { OpenDevice } from '../runtime/open-device.js';
import { afterAllocating } from '../runtime/steps.js';
import type { Stream } from '../runtime/stream.js';
import { LaunchCopy, type Preparer, type Runner } from './runner.js';

const PROBE_BINDING: Binding = { kind: 'buffer', writable: true };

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

function withProbes(given: Launch, probes: readonly BoundProbe[], memoryFor: (probe: Probe) => unknown): Launch {
  const bindings = given.bindings?.map((binding, i) =>
    probes.some(({ index }) => index === i) ? PROBE_BINDING : binding,
  );
  const launch = new LaunchCopy(given, bindings);
  for (const { probe, index } of probes) {
    launch.regions[index] = { allocation: memoryFor(probe), offset: 0, byteLength: probe.byteLength };
  }
  return launch;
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
        if (byteLength > 0) await stream.read({ allocation, offset, byteLength }, bytes);
        return bytes;
      },
    });

  const run = (stream: Stream, launch: Launch): Completion => {
    launch.signal?.throwIfAborted();
    const headers = probes.map(({ probe: { header }, index }) => {
      const { allocation } = launch.regions[index] as Region;
      if (header.length === 0) return undefined;
      return stream.write({ allocation, offset: 0, byteLength: header.length }, header);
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
    const launch = withProbes(given, probes, (probe) => probeMemory(stream, probe));
    return afterAllocating(stream, () => run(stream, launch));
  };
}

export function probedPreparer(openDevice: OpenDevice, probes: readonly BoundProbe[], inner: Preparer): Preparer {
  return async (given) => {
    const launch = withProbes(given, probes, ({ byteLength }) => openDevice.allocate(byteLength));
    try {
      await inner(launch);
    } finally {
      for (const { index } of probes)
        openDevice.releaseNow(() => openDevice.driver.free(launch.regions[index]?.allocation));
    }
  };
}
