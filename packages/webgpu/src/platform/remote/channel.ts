import { type ChildProcess, fork } from 'node:child_process';
import { packageRequire } from '@kernelport/core/plugin';
import { ignore } from '../../ignore.js';
import { type Call, FATAL, type Greeting, type Id, type Reply, type Snapshot } from './protocol.js';

interface Listener {
  resolve(result: Snapshot): void;
  reject(error: Error): void;
}

/** The worker's end of one child process. The child ends when the channel closes, as it does with the worker. */
export class Channel {
  /** Rejects if the child ends before it has spoken. */
  readonly greeting: Promise<Greeting>;
  /** Resolves once the child can take no more calls. */
  readonly ended: Promise<Pick<GPUDeviceLostInfo, 'reason' | 'message'>>;
  readonly #child: ChildProcess;
  readonly #listeners = new Map<Id, Listener>();
  #announceEnd: (info: Awaited<Channel['ended']>) => void = ignore;
  #ending: Error | undefined;
  #calls: Call[] = [];
  #lastId = 0;
  #awaitedCount = 0;

  constructor() {
    // The program's own options, such as loaders and --inspect, do not suit the child.
    const env = { ...process.env, NODE_OPTIONS: undefined };
    const path = packageRequire('@kernelport/webgpu', import.meta.url).resolve('#dawn-child');
    const child = fork(path, { env, execArgv: [], serialization: 'advanced', stdio: ['ignore', 1, 2, 'ipc'] });
    this.#child = child;
    this.ended = new Promise((resolve) => {
      this.#announceEnd = resolve;
    });
    this.greeting = this.keepingAlive(
      new Promise((resolve, reject) => {
        this.ended.then(({ message }) => reject(new Error(message)));
        child.once('message', (greeting: Greeting) => {
          child.on('message', (reply: Reply) => this.#receive(reply));
          resolve(greeting);
        });
      }),
    );
    child.on('error', ({ message }) => this.end(`Dawn's process failed: ${message}`));
    child.on('exit', (status, signal) => this.end(`Dawn's process ended with ${signal ?? `status ${status}`}`));
  }

  newId(): Id {
    return ++this.#lastId;
  }

  /** Sends a call, with the others that are made before the caller's code yields. */
  send(call: Call): void {
    if (!this.#ending && this.#calls.push(call) === 1) Promise.resolve().then(() => this.flush());
  }

  flush(): void {
    if (this.#calls.length > 0 && !this.#ending) this.#child.send(this.#calls, ignore);
    this.#calls = [];
  }

  /** Passes on every reply with this id. */
  listen(id: Id, resolve: Listener['resolve']): void {
    this.#listeners.set(id, { resolve, reject: ignore });
  }

  /** The one reply with this id. */
  replyTo(id: Id): Promise<Snapshot> {
    if (this.#ending) return Promise.reject(this.#ending);
    const reply = new Promise<Snapshot>((resolve, reject) => this.#listeners.set(id, { resolve, reject }));
    return reply.finally(() => this.#listeners.delete(id));
  }

  /** Keeps the worker alive until the promise settles. An idle child does not. */
  keepingAlive<T>(promise: Promise<T>): Promise<T> {
    this.#awaitedCount++;
    this.#child.ref();
    this.#child.channel?.ref();
    return promise.finally(() => {
      if (--this.#awaitedCount > 0 || this.#ending) return;
      this.#child.unref();
      this.#child.channel?.unref();
    });
  }

  /** Kills the child, and with it any kernel that is running. */
  end(message: string, reason: GPUDeviceLostReason = 'unknown'): void {
    if (this.#ending) return;
    this.#ending = new Error(message);
    this.#announceEnd({ reason, message });
    for (const { reject } of this.#listeners.values()) reject(this.#ending);
    // The worker waits to collect the child's status, which would otherwise stay in the system's table.
    this.#child.ref();
    this.#child.kill('SIGKILL');
  }

  #receive(reply: Reply): void {
    const listener = this.#listeners.get(reply.id);
    if ('result' in reply) listener?.resolve(reply.result);
    else if (reply.id === FATAL) this.end(`a call failed in Dawn's process: ${reply.error.message}`);
    else listener?.reject(Object.assign(new Error(), reply.error));
  }
}
