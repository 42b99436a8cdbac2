import type { Call, Compiler, CompilerModule, Reply } from './protocol.js';

/** A running worker. */
export interface Thread {
  post(call: Call): void;
  /** Whether it keeps the process from exiting. */
  keepAlive(keep: boolean): void;
  terminate(): void;
}

export interface ThreadListener {
  onReply(reply: Reply): void;
  /** The worker could not start, or has died. */
  onFailure(): void;
}

/** What differs between Node and browsers. `#worker-host` is `node.ts` under Node's export condition, else `web.ts`. */
export interface Host {
  start(compiler: Compiler, listener: ThreadListener): Promise<Thread>;
  /** Loads a compiler on the calling thread without waiting. Its worker must have been started. */
  loadNow(compiler: Compiler): CompilerModule;
}
