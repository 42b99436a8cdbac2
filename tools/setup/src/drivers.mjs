/** Makes sure that the software drivers which the tests run on are present. */
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { run } from './shell.mjs';

/** Each thing that the tests need, with its Debian packages. */
const DRIVERS = {
  'PoCL and the OpenCL loader': ['pocl-opencl-icd', 'ocl-icd-libopencl1'],
  Oclgrind: ['oclgrind'],
  'the OpenCL headers': ['opencl-headers'],
  'Chromium with SwiftShader, and the Vulkan loader': ['chromium', 'libvulkan1'],
  "Mesa's EGL and OpenGL ES": ['libegl1', 'libegl-mesa0', 'libgles2', 'libgl1-mesa-dri'],
  git: ['git'],
};

/** @param {string} name */
function isInstalled(name) {
  const { stdout } = spawnSync('dpkg-query', ['--show', `--showformat=\${db:Status-Status}`, name], {
    encoding: 'utf8',
  });
  return stdout?.startsWith('installed') ?? false;
}

/** @param {string[]} args */
function aptGet(args) {
  const command = ['env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', '--yes', ...args];
  const [program, ...rest] = process.getuid?.() === 0 ? command : ['sudo', ...command];
  run(program, rest, { quiet: program !== 'sudo' });
}

/** @param {Record<string, string[]>} [needs] Debian packages, by what they provide. */
export function ensureDrivers(needs = DRIVERS) {
  if (!existsSync('/etc/debian_version')) {
    console.log(
      `The tests need ${Object.keys(needs).join('; ')}.\n` +
        'This is not a Debian system, so install them with its own package manager. CONTRIBUTING.md says how to point the tests at them; a test whose driver is missing fails.',
    );
    return;
  }
  const missing = Object.entries(needs).filter(([, packages]) => !packages.every(isInstalled));
  if (missing.length === 0) return;
  const packages = missing.flatMap(([, names]) => names);
  console.log(`The tests need ${missing.map(([need]) => need).join('; ')}.`);
  console.log(`Installing with apt-get: ${packages.join(' ')}`);
  aptGet(['update']);
  aptGet(['install', '--no-install-recommends', ...packages]);
}
