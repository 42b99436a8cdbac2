/** Installs and builds the workspace with the pnpm that package.json pins, which npm fetches. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './environment.mjs';
import { npm } from './shell.mjs';

/** @type {{ packageManager: string }} */
const { packageManager } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

/**
 * @param {string[]} args
 * @param {import('./shell.mjs').RunOptions} [options]
 */
export function pnpm(args, options = {}) {
  const env = { TURBO_TELEMETRY_DISABLED: '1', TURBO_NO_UPDATE_NOTIFIER: '1', ...options.env };
  npm(['exec', '--yes', `--package=${packageManager}`, '--', 'pnpm', ...args], { ...options, env });
}

export function install() {
  pnpm(['install', '--frozen-lockfile', '--ignore-scripts', '--config.confirm-modules-purge=false'], { quiet: true });
}

/** @param {string} [name] The package to build with what it needs; by default, all. */
export function build(name) {
  pnpm(['exec', 'turbo', 'run', 'build', ...(name ? [`--filter=${name}...`] : [])], { quiet: true });
}
