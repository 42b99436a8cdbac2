/** Starts PoCL-Remote servers, each with one core of its own. */
import { type ChildProcess, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { availableParallelism, networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** A server takes three ports in a row. */
const PORT_STEP = 10;
const START_ATTEMPTS = 600;
const LISTENING = '0A';
let nextPort = 11_000;

export interface Servers extends Disposable {
  readonly processes: readonly ChildProcess[];
  /** What makes a client's OpenCL show the servers' devices, and no others. */
  readonly clientEnvironment: NodeJS.ProcessEnv;
}

/** Read from the kernel's table, since a server takes any connection for a client's. */
function isListening(port: number): boolean {
  const hex = port.toString(16).toUpperCase().padStart(4, '0');
  return ['tcp', 'tcp6']
    .flatMap((table) => readFileSync(`/proc/self/net/${table}`, 'utf8').split('\n'))
    .map((line) => line.trim().split(/\s+/))
    .some(([, address, , state]) => address?.endsWith(`:${hex}`) && state === LISTENING);
}

async function untilListening(server: ChildProcess, port: number): Promise<void> {
  for (let attempt = 0; !isListening(port) || !isListening(port + 1); attempt++) {
    if (server.exitCode !== null || attempt === START_ATTEMPTS)
      throw new Error(`The server for port ${port} did not start`);
    await sleep(50);
  }
}

export async function startServers(count: number): Promise<Servers> {
  const prefix = process.env.POCL_REMOTE_PREFIX;
  // A server runs any code that it is sent, and opens one of its ports on every interface.
  const isIsolated = Object.keys(networkInterfaces()).every((name) => name === 'lo');
  if (!prefix || !isIsolated) throw new Error('Start this with "npm run remote", which gives it a network of its own');

  const environment = { ...process.env, OCL_ICD_VENDORS: join(prefix, 'etc/OpenCL/vendors') };
  const ports = Array.from({ length: count }, (_, i) => nextPort + i * PORT_STEP);
  nextPort += count * PORT_STEP;
  const processes = ports.map((port, i) =>
    spawn(
      'taskset',
      ['-c', `${i % availableParallelism()}`, join(prefix, 'bin/pocld'), '-a', '127.0.0.1', '-p', `${port}`],
      {
        env: { ...environment, POCL_DEVICES: 'cpu', POCL_CPU_MAX_CU_COUNT: '1' },
        stdio: 'ignore',
      },
    ),
  );
  const stop = (): void => {
    for (const server of processes) server.kill('SIGKILL');
  };
  process.once('exit', stop);
  await Promise.all(processes.map((server, i) => untilListening(server, ports[i])));
  const addresses = ports.map((port, i) => [`POCL_REMOTE${i}_PARAMETERS`, `127.0.0.1:${port}/0`]);
  const clientEnvironment = {
    ...environment,
    POCL_DEVICES: ports.map(() => 'remote').join(' '),
    ...Object.fromEntries(addresses),
  };
  return { processes, clientEnvironment, [Symbol.dispose]: stop };
}
