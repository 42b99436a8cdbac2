/**
 * A contract 1 plugin around another plugin, as a tracing tool would be. It puts every allocation and kernel in a box
 * of its own, and passes on only the members that contract 1 had.
 */
import type {
  Backend,
  Driver,
  DriverKernel,
  Launch,
  Plugin,
  Region,
  TranslatedKernel,
  Translator,
} from '@kernelport/core/plugin';

interface Box {
  readonly inner: unknown;
}

interface BoxedKernel extends DriverKernel<Box> {
  readonly inner: DriverKernel;
}

/** In contract 1's release, the kernels of these backends alone had a `prepare` to pass on. */
const PREPARED = ['opencl', 'webgpu'];

const unbox = (region: Region<Box>): Region => ({ ...region, allocation: region.allocation.inner });

const unboxLaunch = (launch: Launch<Box>): Launch => ({
  ...launch,
  regions: launch.regions.map((region) => region && unbox(region)),
});

function wrapKernel(inner: DriverKernel, backend: string): BoxedKernel {
  const { signature, workGroupInfo, regionRules } = inner;
  const prepare = (launch: Launch<Box>): Promise<void> | undefined => inner.prepare?.(unboxLaunch(launch));
  return { inner, signature, workGroupInfo, regionRules, ...(PREPARED.includes(backend) && { prepare }) };
}

function wrapDriver(driver: Driver, backend: string): Driver<Box, BoxedKernel> {
  const { queue, lost } = driver;
  return {
    lost,
    queue: {
      write: (target, bytes) => queue.write(unbox(target), bytes),
      read: (source, bytes) => queue.read(unbox(source), bytes),
      copy: (source, target) => queue.copy(unbox(source), unbox(target)),
      fill: (target, pattern) => queue.fill(unbox(target), pattern),
      launch: (kernel, launch) => queue.launch(kernel.inner, unboxLaunch(launch)),
      wait: () => queue.wait(),
    },
    allocate: (byteLength, contents) => ({ inner: driver.allocate(byteLength, contents) }),
    free: ({ inner }) => driver.free(inner),
    async compile(source, signatures) {
      const { program, messages } = await driver.compile(source, signatures);
      if (!program) return { program, messages };
      const kernels = program.kernels.map((kernel) => wrapKernel(kernel, backend));
      return { program: { kernels, release: () => program.release() }, messages };
    },
    close: () => driver.close(),
  };
}

function wrapBackend(backend: Backend): Backend {
  const { name, languages } = backend;
  return {
    name,
    languages,
    async discover() {
      const { devices, unavailable } = await backend.discover();
      return {
        devices: devices.map((found) => ({
          description: found.description,
          open: async (options) => wrapDriver(await found.open(options), name),
        })),
        unavailable,
      };
    },
  };
}

function wrapTranslatedKernel(kernel: TranslatedKernel): TranslatedKernel {
  return {
    signature: kernel.signature,
    workGroupInfo: kernel.workGroupInfo,
    lower(given) {
      const { variant, launch } = kernel.lower({ ...given });
      return { variant, launch: { ...launch } };
    },
  };
}

function wrapTranslator(translator: Translator): Translator {
  return {
    from: translator.from,
    to: translator.to,
    async translate(source, { device, debug }) {
      const { program, messages } = await translator.translate(source, { device, debug });
      if (!program) return { program, messages };
      const kernels = program.kernels.map(wrapTranslatedKernel);
      return { program: { kernels, probes: program.probes, emit: () => program.emit() }, messages };
    },
  };
}

export const wrap = ({ name, backend, translator }: Plugin): Plugin => ({
  name: `wrapped-${name}`,
  contract: 1,
  backend: backend && wrapBackend(backend),
  translator: translator && wrapTranslator(translator),
});
