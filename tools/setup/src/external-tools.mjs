/**
 * Installs the runtimes, drivers and tools that only some tests need, each in a folder of its own. They are kept out
 * of the workspace's dependencies so that `npm start` and an install from Git do not download them.
 */
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE } from './environment.mjs';
import { npm, run } from './shell.mjs';

const DENO_VERSION = '2.9.6';

/**
 * Calls `install` unless the folder holds these packages already. An install that was interrupted is started again.
 * @param {string} name
 * @param {string[]} packages
 * @param {(folder: string) => void} install
 */
function installOnce(name, packages, install) {
  const folder = join(CACHE, 'tools', name);
  const [record, wanted] = [join(folder, 'installed.txt'), packages.join(' ')];
  if (existsSync(record) && readFileSync(record, 'utf8') === wanted) return folder;
  console.log(`Installing ${wanted} into ${folder}`);
  rmSync(folder, { recursive: true, force: true });
  install(folder);
  writeFileSync(record, wanted);
  return folder;
}

/**
 * @param {string} name
 * @param {string} version
 * @returns {string} The package's folder.
 */
export function installFromNpm(name, version) {
  const spec = `${name}@${version}`;
  const folder = installOnce(name, [spec], (prefix) =>
    npm(['install', '--prefix', prefix, '--ignore-scripts', '--no-audit', '--no-fund', spec], { quiet: true }),
  );
  return join(folder, 'node_modules', name);
}

/**
 * @param {string} name A name for the folder.
 * @param {string[]} packages From conda-forge.
 * @returns {string} The folder, which has `bin` and `lib`.
 */
export function installFromConda(name, packages) {
  return installOnce(name, packages, (prefix) => {
    if (spawnSync('micromamba', ['--version']).error) {
      console.error(`Installing ${packages.join(', ')} needs micromamba on the path. See mamba.readthedocs.io.`);
      process.exit(1);
    }
    const channels = ['--override-channels', '--channel', 'conda-forge'];
    run('micromamba', ['create', '--yes', '--prefix', prefix, ...channels, ...packages], { quiet: true });
  });
}

/** @returns {string} Deno's executable. The `deno` package only wraps this one, and needs an install script. */
export function installDeno() {
  const { platform, arch } = process;
  const folder = installFromNpm(`@deno/${platform}-${arch}${platform === 'linux' ? '-glibc' : ''}`, DENO_VERSION);
  return join(folder, platform === 'win32' ? 'deno.exe' : 'deno');
}
