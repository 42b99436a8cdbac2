import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pnpm } from './workspace.mjs';

/**
 * Runs Vitest with a temporary folder of its own, and fails if the tests leave anything in it.
 * @param {string[]} args
 */
export function runVitest(args) {
  const folder = mkdtempSync(join(tmpdir(), 'kernelport-tests-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  // With a listener, Ctrl-C ends only Vitest, and this process still gets to remove the folder.
  process.on('SIGINT', () => {});
  // From Node 22 on, npm and other tools would keep compiled code in the folder.
  const env = { TMPDIR: folder, TEMP: folder, NODE_DISABLE_COMPILE_CACHE: '1' };
  pnpm(['exec', 'vitest', 'run', ...args], { env });

  const leftOver = readdirSync(folder);
  if (leftOver.length === 0) return;
  console.error(`The tests left these in the temporary folder:\n  ${leftOver.join('\n  ')}`);
  process.exitCode = 1;
}
