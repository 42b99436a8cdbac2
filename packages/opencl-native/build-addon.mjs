/**
 * Compiles the addon into prebuilds/<platform>-<arch>/. It calls the compiler itself, so it needs neither Python, make
 * nor a download of Node's headers. `CXX` names the compiler and `CXXFLAGS` adds flags.
 */
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const ROOT = dirname(fileURLToPath(import.meta.url));
const SOURCE = join(ROOT, 'native', 'addon.cc');
const OUTPUT = 'opencl.node';
const COMPILER_HELP = {
  darwin: 'Run `xcode-select --install`.',
  win32: 'Install the Visual Studio Build Tools, and run this from their Native Tools command prompt.',
  linux: 'Install g++ or clang++, or name a C++17 compiler in CXX.',
};

const words = (text = '') => text.split(/\s+/).filter(Boolean);

function folderOf(name) {
  try {
    return dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));
  } catch {
    throw new Error(`${name} is missing. Run \`npm install --no-save node-addon-api node-api-headers\` first.`);
  }
}

function run([command, ...args], cwd) {
  const { error, status } = spawnSync(command, args, { cwd, stdio: 'inherit' });
  if (error) throw new Error(`Cannot run ${command}. ${COMPILER_HELP[process.platform] ?? COMPILER_HELP.linux}`);
  if (status !== 0) throw new Error(`${command} could not build the addon.`);
}

function msvcCommands(includes, headers, arch) {
  const definitions = join(headers, 'def', 'node_api.def');
  const flags = ['/nologo', '/std:c++17', '/permissive-', '/O2', '/EHsc', '/MT', '/LD', '/utf-8'];
  // native/delay_load.h resolves the delayed import.
  const delayLoad = ['/link', 'delayimp.lib', '/DELAYLOAD:node.exe'];
  return [
    ['lib', '/nologo', `/def:${definitions}`, `/machine:${arch}`, '/out:node.lib'],
    ['cl', ...flags, ...words(process.env.CXXFLAGS), ...includes, SOURCE, 'node.lib', `/Fe:${OUTPUT}`, ...delayLoad],
  ];
}

function unixCommands(includes, arch) {
  const flags = ['-std=c++17', '-O2', '-Wall', '-Wextra', '-fPIC', '-fvisibility=hidden', '-shared', '-pthread'];
  const system =
    process.platform === 'darwin'
      ? ['-undefined', 'dynamic_lookup', '-mmacosx-version-min=11.0', '-arch', arch === 'x64' ? 'x86_64' : arch]
      : ['-ldl'];
  const compiler = words(process.env.CXX || 'c++');
  return [[...compiler, ...flags, ...words(process.env.CXXFLAGS), ...includes, SOURCE, ...system, '-o', OUTPUT]];
}

function build({ arch, out = join(ROOT, 'prebuilds', `${process.platform}-${arch}`, OUTPUT) }) {
  const headers = folderOf('node-api-headers');
  const includes = [folderOf('node-addon-api'), join(headers, 'include')].map((folder) => `-I${folder}`);
  const commands = process.platform === 'win32' ? msvcCommands(includes, headers, arch) : unixCommands(includes, arch);
  mkdirSync(dirname(out), { recursive: true });
  const scratch = mkdtempSync(`${resolve(out)}-`);
  try {
    for (const command of commands) run(command, scratch);
    // A rename leaves intact the old file, which a running process may have mapped.
    renameSync(join(scratch, OUTPUT), out);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

try {
  build(parseArgs({ options: { arch: { type: 'string', default: process.arch }, out: { type: 'string' } } }).values);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
