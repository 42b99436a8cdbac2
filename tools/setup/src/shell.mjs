import { spawnSync } from 'node:child_process';
import { ROOT } from './environment.mjs';

/**
 * @typedef {object} RunOptions
 * @property {Record<string, string>} [env] Variables to add.
 * @property {boolean} [quiet] Whether to show the output only on failure.
 */

/**
 * Runs a command in the repository's root, and ends this process with its status if it fails.
 * @param {string} command
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export function run(command, args, { env = {}, quiet = false } = {}) {
  const { status, error, stdout, stderr } = spawnSync(command, args, {
    cwd: ROOT,
    stdio: quiet ? ['ignore', 'pipe', 'pipe'] : 'inherit',
    maxBuffer: 2 ** 28,
    env: { ...process.env, ...env },
  });
  if (status === 0) return;
  if (quiet) process.stderr.write(`${stdout ?? ''}${stderr ?? ''}`);
  console.error(`\n${[command, ...args].join(' ')} failed${error ? `: ${error.message}` : ''}`);
  process.exit(status ?? 1);
}

/**
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export function npm(args, options) {
  // Under `npm run`, npm names its own script, which runs on Windows with no shell between.
  const script = process.env.npm_execpath;
  if (script?.endsWith('npm-cli.js')) run(process.execPath, [script, ...args], options);
  else run('npm', args, options);
}
