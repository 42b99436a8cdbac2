/** The commands of a profiling context, as a trace in Chrome's format: a process for each device, a thread for each queue. */

import type { OpenDevice } from './open-device.js';
import type { Stream } from './stream.js';
import type { Timing } from './timing.js';

/** Memory stays flat: past this many commands, the older half goes. */
const KEPT_COMMANDS = 200_000;

interface Entry {
  readonly stream: Stream;
  readonly timing: Timing;
}

export class Trace {
  #entries: Entry[] = [];

  add(stream: Stream, timing: Timing): void {
    if (this.#entries.length >= KEPT_COMMANDS) this.#entries = this.#entries.slice(KEPT_COMMANDS / 2);
    // The parts of a compound command go on the track of the queue that it was given to.
    let track = stream;
    while (track.parent) track = track.parent.stream;
    this.#entries.push({ stream: track, timing });
  }

  async export(openDevices: readonly OpenDevice[]): Promise<string> {
    const entries = [...this.#entries];
    for (const { timing } of entries) await timing.taken;
    const traceEvents = openDevices.flatMap((openDevice) =>
      eventsOf(
        openDevice,
        entries.filter(({ stream, timing }) => stream.openDevice === openDevice && timing.finished !== undefined),
      ),
    );
    return JSON.stringify({ displayTimeUnit: 'ns', traceEvents });
  }
}

/** Microseconds from a device's clock to the host's: the least shift by which no command starts before it was given. */
function clockShift(entries: readonly Entry[]): number {
  return entries.reduce(
    (shift, { timing }) => (timing.times ? Math.max(shift, timing.submitted * 1e3 - timing.times.start / 1e3) : shift),
    Number.NEGATIVE_INFINITY,
  );
}

function eventsOf(openDevice: OpenDevice, entries: readonly Entry[]): object[] {
  const pid = openDevice.index + 1;
  const tidOf = (stream: Stream): number => pid * 1000 + stream.index;
  const streams = new Set([openDevice.stream, ...entries.map(({ stream }) => stream)]);
  const shift = clockShift(entries);
  const ends = new Map<Stream, number>();
  const slices = entries.map(({ stream, timing: { name, times, submitted, finished = submitted } }) => {
    // Slices of one track must not overlap, and host times are only bounds.
    const ts = Math.max(times ? times.start / 1e3 + shift : submitted * 1e3, ends.get(stream) ?? 0);
    const dur = times ? (times.end - times.start) / 1e3 : Math.max(finished * 1e3 - ts, 0);
    ends.set(stream, ts + dur);
    return { ph: 'X', name, pid, tid: tidOf(stream), ts, dur, args: { clock: times ? 'device' : 'host' } };
  });
  return [
    { ph: 'M', name: 'process_name', pid, args: { name: openDevice.label } },
    ...[...streams].map((stream) => ({
      ph: 'M',
      name: 'thread_name',
      pid,
      tid: tidOf(stream),
      args: { name: stream.index === 0 ? 'default queue' : `queue ${stream.index}` },
    })),
    ...slices,
  ];
}
