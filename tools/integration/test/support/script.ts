import { execFile, spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

type Environment = Record<string, string | undefined>;

const argumentsFor = (text: string) => ['--expose-gc', '--input-type=module', '--eval', text];
const optionsFor = (env: Environment) =>
  ({
    cwd: fileURLToPath(new URL('../..', import.meta.url)),
    env: { ...process.env, ...env },
    encoding: 'utf8',
    timeout: 150_000,
    killSignal: 'SIGKILL',
  }) as const;

/** Runs the text of a module in a Node process of its own. A variable that is `undefined` is unset. */
export function runScript(text: string, env: Environment = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, argumentsFor(text), optionsFor(env));
  return { status, stdout: stdout.trim(), stderr: stderr.trim() };
}

/** The same, for scripts that can run side by side. */
export function runScriptAsync(text: string, env: Environment = {}): Promise<ReturnType<typeof runScript>> {
  return new Promise((resolve) => {
    const child = execFile(process.execPath, argumentsFor(text), optionsFor(env), (_, stdout, stderr) =>
      resolve({ status: child.exitCode, stdout: stdout.trim(), stderr: stderr.trim() }),
    );
  });
}
