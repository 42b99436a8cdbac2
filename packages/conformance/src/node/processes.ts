import { equal } from '../assert.js';
import { type Case, type Cases, when } from '../case.js';
import { runInProcess } from './run-in-process.js';
import type { Job } from './scenarios.js';

const OVER_2_GIB = 2 ** 31 + 4096;

function inProcess(task: Omit<Job, 'module'>): Case {
  return (fixture) => runInProcess(fixture, task);
}

export const processCases: Cases = {
  ...when((fixture) => fixture.target.module !== undefined, {
    'an idle context uses no CPU, and lets the process exit with live objects': inProcess({ scenario: 'idle' }),
    'a process can end with work in flight': inProcess({ scenario: 'abandon' }),
    'process.exit is safe with work in flight': inProcess({ scenario: 'abandon', forceExit: true }),
    'workers compute, and exit with live objects': inProcess({ scenario: 'compute', workers: 2 }),
    'a worker can end with work in flight': inProcess({ scenario: 'abandon', workers: 1 }),
    'memory stays flat over many launches': inProcess({ scenario: 'soak' }),
    'forgotten buffers are freed': inProcess({ scenario: 'forget' }),
    'random wrong calls only ever throw ComputeErrors': inProcess({ scenario: 'fuzz' }),
  }),

  // Browsers cannot make an array this large.
  ...when((fixture) => fixture.device.limits.maxBufferBytes >= OVER_2_GIB, {
    async 'one transfer can be longer than 2 GiB'(fixture) {
      const data = new Uint32Array(OVER_2_GIB / Uint32Array.BYTES_PER_ELEMENT);
      const places = [0, 2 ** 29 - 1, 2 ** 29, data.length - 1];
      for (const place of places) data[place] = place + 1;
      const buffer = (await fixture.openContext()).createBuffer('uint', data.length);
      await buffer.write(data);
      for (const place of places) data[place] = 0;
      await buffer.read({ into: data });
      equal(
        places.map((place) => data[place] - 1),
        places,
      );
    },
  }),
};
