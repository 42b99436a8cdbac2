/** What users can do about each way in which OpenCL can be missing, on their own system. */
import { join } from 'node:path';
import { packageFolder } from './addon.js';

interface System {
  /** The names under which the OpenCL library may be installed, likeliest first. */
  readonly libraries: readonly string[];
  readonly installLibrary: string;
  readonly installDriver: string;
}

const LINUX_DRIVER =
  "your GPU vendor's OpenCL driver (Debian and Ubuntu: nvidia-opencl-icd, intel-opencl-icd or mesa-opencl-icd), " +
  'or pocl-opencl-icd to run on the CPU';
const WINDOWS_DRIVER =
  "Install the current driver from your GPU's vendor, which brings OpenCL.dll, or Intel's CPU Runtime for OpenCL.";
const MACOS_DRIVER = 'OpenCL comes with macOS, but virtual machines often lack it. Use the webgpu backend there.';

const SYSTEMS: Partial<Record<NodeJS.Platform, System>> = {
  darwin: {
    libraries: ['/System/Library/Frameworks/OpenCL.framework/OpenCL'],
    installLibrary: MACOS_DRIVER,
    installDriver: MACOS_DRIVER,
  },
  win32: { libraries: ['OpenCL.dll'], installLibrary: WINDOWS_DRIVER, installDriver: WINDOWS_DRIVER },
};

export const SYSTEM: System = SYSTEMS[process.platform] ?? {
  libraries: ['libOpenCL.so.1', 'libOpenCL.so'],
  installLibrary: `Install the OpenCL loader (Debian and Ubuntu: ocl-icd-libopencl1; Fedora, Arch: ocl-icd) and ${LINUX_DRIVER}.`,
  installDriver: `Install ${LINUX_DRIVER}. Each driver needs its .icd file in /etc/OpenCL/vendors, or in the folder that OCL_ICD_VENDORS names.`,
};

export const REMEDIES = {
  addon: (): string =>
    'Build it with a C++17 compiler: run `npm install --no-save node-addon-api node-api-headers`, ' +
    `then \`node "${join(packageFolder(), 'build-addon.mjs')}"\`.`,
  namedLibrary:
    "Correct the `library` option or KERNELPORT_OPENCL_LIBRARY, or leave both out to use the system's library.",
  emptyPlatform:
    'Check that its hardware is present and that this user may open it (in a container, that it is passed through).',
  emptyPocl:
    'PoCL lists none when it cannot write its cache: set POCL_CACHE_DIR to a folder that this user may write. ' +
    'If POCL_DEVICES is set, check that too.',
  brokenDriver: 'Update, reinstall or remove that driver; `clinfo` shows whether it works.',
} as const;
