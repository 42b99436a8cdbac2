import { openSuite } from '@kernelport/conformance';
import { expect, onTestFinished, test } from 'vitest';
import { makeTarget } from './target.mjs';

/** Each damages a driver that is otherwise sound. */
const FAULTS = {
  ignoresTransferOffsets({ queue }) {
    const write = queue.write.bind(queue);
    queue.write = (target, bytes) => write({ ...target, offset: 0 }, bytes);
  },

  ignoresArgumentOffsets({ queue }) {
    const launch = queue.launch.bind(queue);
    queue.launch = (kernel, given) => {
      const regions = given.regions.map((region) => region && { ...region, offset: 0 });
      return launch(kernel, { ...given, regions });
    };
  },

  reordersCommands({ queue }) {
    const write = queue.write.bind(queue);
    queue.write = (target, bytes) => queue.wait().then(() => write(target, bytes));
  },

  swallowsErrors(driver) {
    const compile = driver.compile.bind(driver);
    driver.compile = async (...args) => {
      const { program = { kernels: [], release() {} } } = await compile(...args);
      return { program, messages: [] };
    };
    driver.loadBinary = undefined;
  },
};

const VIEW_CASE = 'views: a view at any offset is a kernel argument';

async function openFaulty(damage, knownFailures = {}) {
  const { plugins, filter } = await makeTarget({ device: 'opencl,platform=Oclgrind' });
  const [{ backend }] = plugins;
  const damaged = (found) => ({
    description: { ...found.description, driverVersion: `${found.description.driverVersion} ${damage.name}` },
    async open(options) {
      const driver = await found.open(options);
      damage(driver);
      return driver;
    },
  });
  const discover = async () => ({ devices: (await backend.discover()).devices.map(damaged), unavailable: [] });
  const plugin = { name: 'faulty', contract: 1, backend: { ...backend, discover } };
  const suite = await openSuite({ plugins: [plugin], filter, knownFailures });
  onTestFinished(() => suite.close());
  return suite;
}

test.each([
  ['ignoresTransferOffsets', 'buffers: bytes at any offset and length leave their neighbours intact'],
  ['ignoresArgumentOffsets', VIEW_CASE],
  ['reordersCommands', 'order: commands run in the order of the calls, awaited or not'],
  ['swallowsErrors', "programs: a mistake is a BuildError at the user's line, whatever the defines"],
])('a backend that %s is caught', async (fault, name) => {
  const suite = await openFaulty(FAULTS[fault]);
  await suite.run('arguments: arguments go in order or by name');
  await expect(suite.run(name)).rejects.toMatchObject({ name: 'ConformanceError' });
});

test('a known failure must fail', async () => {
  const knownFailures = { [VIEW_CASE]: 'offsets are dropped' };
  const faulty = await openFaulty(FAULTS.ignoresArgumentOffsets, knownFailures);
  await expect(faulty.run(VIEW_CASE)).resolves.toBeUndefined();
  const mended = await openFaulty(() => {}, knownFailures);
  await expect(mended.run(VIEW_CASE)).rejects.toThrow(/passes, but .* offsets are dropped/);
});

test('a known failure must name a case', async () => {
  await expect(openFaulty(() => {}, { 'views: gone': 'renamed' })).rejects.toThrow(/not cases .* views: gone/);
});

test('a missing device fails the run', async () => {
  await expect(openSuite(await makeTarget({ device: '99:0' }))).rejects.toMatchObject({ name: 'NoDeviceError' });
});
