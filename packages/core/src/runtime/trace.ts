/** The commands of a profiling context, as a trace in Chrome's format: a process for each device, a thread for each queue. */
import type { Lane } from './lane.js';
import type { Port } from './port.js';
import type { Stamp } from './stamp.js';

/** Memory stays flat: past this many commands, the older half goes. */
const KEPT_COMMANDS = 200_000;

interface Entry {
  readonly lane: Lane;
  readonly stamp: Stamp;
}

export class Trace {
  #entries: Entry[] = [];

  add(lane: Lane, stamp: Stamp): void {
    if (this.#entries.length >= KEPT_COMMANDS) this.#entries = this.#entries.slice(KEPT_COMMANDS / 2);
    this.#entries.push({ lane, stamp });
  }

  async export(ports: readonly Port[]): Promise<string> {
    const entries = [...this.#entries];
    for (const { stamp } of entries) await stamp.taken;
    const traceEvents = ports.flatMap((port) =>
      eventsOf(
        port,
        entries.filter(({ lane, stamp }) => lane.port === port && stamp.finished !== undefined),
      ),
    );
    return JSON.stringify({ displayTimeUnit: 'ns', traceEvents });
  }
}

/** Microseconds from a device's clock to the host's: the least shift by which no command starts before it was given. */
function clockShift(entries: readonly Entry[]): number {
  return entries.reduce(
    (shift, { stamp }) => (stamp.times ? Math.max(shift, stamp.submitted * 1e3 - stamp.times.start / 1e3) : shift),
    Number.NEGATIVE_INFINITY,
  );
}

function eventsOf(port: Port, entries: readonly Entry[]): object[] {
  const pid = port.index + 1;
  const tidOf = (lane: Lane): number => pid * 1000 + lane.index;
  const lanes = new Set([port.lane, ...entries.map(({ lane }) => lane)]);
  const shift = clockShift(entries);
  const ends = new Map<Lane, number>();
  const slices = entries.map(({ lane, stamp: { name, times, submitted, finished = submitted } }) => {
    // Slices of one track must not overlap, and host times are only bounds.
    const ts = Math.max(times ? times.start / 1e3 + shift : submitted * 1e3, ends.get(lane) ?? 0);
    const dur = times ? (times.end - times.start) / 1e3 : Math.max(finished * 1e3 - ts, 0);
    ends.set(lane, ts + dur);
    return { ph: 'X', name, pid, tid: tidOf(lane), ts, dur, args: { clock: times ? 'device' : 'host' } };
  });
  return [
    { ph: 'M', name: 'process_name', pid, args: { name: port.label } },
    ...[...lanes].map((lane) => ({
      ph: 'M',
      name: 'thread_name',
      pid,
      tid: tidOf(lane),
      args: { name: lane.index === 0 ? 'default queue' : `queue ${lane.index}` },
    })),
    ...slices,
  ];
}
