import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

/** Runs the text of a module in a Node process of its own. A variable that is `undefined` is unset. */
export function runScript(text: string, env: Record<string, string | undefined> = {}) {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--expose-gc', '--input-type=module', '--eval', text],
    {
      cwd: fileURLToPath(new URL('../..', import.meta.url)),
      env: { ...process.env, ...env },
      encoding: 'utf8',
      timeout: 150_000,
    },
  );
  return { status, stdout: stdout.trim(), stderr: stderr.trim() };
}
