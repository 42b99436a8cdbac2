import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { manifestIn, ROOT } from '../src/packages.mjs';

const CONSUMERS = fileURLToPath(new URL('consumers', import.meta.url));

/** What the test runner and this workspace's package manager put in the environment would leak into a user's project. */
const LEAKED = /^(npm_(package|lifecycle|execpath|command|config_(user_agent|local_prefix))|VITEST|NODE_PATH|INIT_CWD)/;

export function scratchFolder(): string {
  return mkdtempSync(join(tmpdir(), 'kernelport packaging '));
}

/** Runs a program and gives its output. A failure's message has all that it printed. */
export async function run(cwd: string, command: string, args: string[], variables = {}): Promise<string> {
  const inherited = Object.entries(process.env).filter(([name]) => !LEAKED.test(name));
  const env = { ...Object.fromEntries(inherited), NO_COLOR: '1', ...variables };
  try {
    return (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout;
  } catch (error) {
    throw new Error(`${error.message}${error.stdout ?? ''}`);
  }
}

/** Runs the pnpm that the workspace pins, which `npm test` has put on the path or in npm's cache. */
export function pnpm(cwd: string, args: string[]): Promise<string> {
  const pinned = `--package=${manifestIn(ROOT).packageManager}`;
  return run(cwd, 'npm', ['exec', '--yes', '--prefer-offline', pinned, '--', 'pnpm', ...args]);
}

/** An empty project, with the programs of a user's that are to run in it. */
export function createProject(parent: string): string {
  const folder = mkdtempSync(join(parent, 'project-'));
  cpSync(CONSUMERS, folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  return folder;
}

/** Type-checks as a strict consumer does, the packages' own declarations included: once for Node, once for a bundler. */
export async function typeCheck(folder: string, file: string): Promise<void> {
  const strict = ['--ignoreConfig', '--noEmit', '--strict', '--allowJs', '--checkJs', '--target', 'es2023', file];
  const node = [
    '--module',
    'nodenext',
    '--lib',
    'es2023',
    '--types',
    'node',
    '--typeRoots',
    join(ROOT, 'node_modules/@types'),
  ];
  const web = ['--module', 'preserve', '--lib', 'es2023,dom'];
  for (const flags of [node, web]) {
    expect(await run(folder, join(ROOT, 'node_modules/.bin/tsc'), [...strict, ...flags])).toBe('');
  }
}

/** The working tree as a repository of its own, with nothing built or installed. */
export async function snapshotRepository(parent: string): Promise<string> {
  const folder = mkdtempSync(join(parent, 'repository-'));
  const listed = await run(ROOT, 'git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const path of listed.split('\0').filter((path) => path && existsSync(join(ROOT, path)))) {
    cpSync(join(ROOT, path), join(folder, path));
  }
  await run(folder, 'git', ['init', '--initial-branch=main']);
  await run(folder, 'git', ['add', '--all']);
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
  await run(folder, 'git', [...author, 'commit', '--message=Snapshot']);
  return folder;
}
