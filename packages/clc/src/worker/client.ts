/** The calling thread's side of a compiler's worker. */
import { timers } from '@kernelport/core/plugin';
import { host } from '#worker-host';
import type { Thread } from './host.js';
import type { Call, Compiler, CompilerModule, Reply, Success } from './protocol.js';

/** An idle worker is stopped after so many milliseconds, to free its memory. The next call starts another. */
const IDLE_LIMIT = 60_000;

async function unpack({ result, kernelPages }: Success): Promise<Success> {
  if (!kernelPages) return { result };
  const kernels: unknown[] = [];
  for (const page of kernelPages) {
    kernels.push(...JSON.parse(page));
    await timers.nextTurn();
  }
  return { result: { ...(result as object), kernels } };
}

export class CompilerWorker {
  readonly #compiler: Compiler;
  /** Those who wait for a reply, in the order of their calls. */
  readonly #waiting: ((reply: Reply | undefined) => void)[] = [];
  #thread: Promise<Thread> | undefined;
  #cancelStop: (() => void) | undefined;
  #hasFailed = false;

  constructor(compiler: Compiler) {
    this.#compiler = compiler;
  }

  get isRunning(): boolean {
    return this.#thread !== undefined;
  }

  /** Gives nothing if no worker can start here, or if it dies. After that it is not tried again. */
  async send(call: Call): Promise<Reply | undefined> {
    if (this.#hasFailed) return undefined;
    this.#cancelStop?.();
    this.#thread ??= host.start(this.#compiler, {
      onReply: (reply) => this.#receive(reply),
      onFailure: () => this.#fail(),
    });
    this.#withThread((thread) => {
      thread.keepAlive(true);
      thread.post(call);
    });
    const reply = await new Promise<Reply | undefined>((resolve) => this.#waiting.push(resolve));
    return reply && 'result' in reply ? unpack(reply) : reply;
  }

  /** The compiler on the calling thread, for a caller that cannot wait. */
  loadNow(): CompilerModule {
    return host.loadNow(this.#compiler);
  }

  #withThread(action: (thread: Thread) => void): void {
    this.#thread?.then(action).catch(() => this.#fail());
  }

  #receive(reply: Reply): void {
    const resolve = this.#waiting.shift();
    if (this.#waiting.length === 0) {
      this.#withThread((thread) => thread.keepAlive(false));
      this.#cancelStop = timers.after(IDLE_LIMIT, () => this.#stop());
    }
    resolve?.(reply);
  }

  #stop(): void {
    this.#withThread((thread) => thread.terminate());
    this.#thread = undefined;
  }

  #fail(): void {
    this.#hasFailed = true;
    this.#stop();
    for (const resolve of this.#waiting.splice(0)) resolve(undefined);
  }
}
