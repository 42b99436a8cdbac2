/** Installs and builds the workspace with the pnpm that package.json pins, which npm fetches. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './environment.mjs';
import { run } from './shell.mjs';

/** @type {{ packageManager: string }} */
const { packageManager } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

/**
 * @param {string[]} args
 * @param {Parameters<typeof run>[2]} [options]
 */
export function pnpm(args, options = {}) {
  const npmArgs = ['exec', '--yes', `--package=${packageManager}`, '--', 'pnpm', ...args];
  const env = { TURBO_TELEMETRY_DISABLED: '1', TURBO_NO_UPDATE_NOTIFIER: '1', ...options.env };
  // Under `npm run`, npm names its own script, which runs on Windows with no shell between.
  const script = process.env.npm_execpath;
  if (script?.endsWith('npm-cli.js')) run(process.execPath, [script, ...npmArgs], { ...options, env });
  else run('npm', npmArgs, { ...options, env });
}

export function install() {
  pnpm(['install', '--frozen-lockfile', '--ignore-scripts', '--config.confirm-modules-purge=false'], { quiet: true });
}

/** @param {string} [name] The package to build with what it needs; by default, all. */
export function build(name) {
  pnpm(['exec', 'turbo', 'run', 'build', ...(name ? [`--filter=${name}...`] : [])], { quiet: true });
}
