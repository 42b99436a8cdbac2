/**
 * Test frameworks replace `setTimeout`, `setImmediate`, `performance` and the exports of `node:timers` with fakes that
 * stand still, sometimes before a library is loaded. A device keeps real time, so code that waits for one uses these
 * instead. `#host` gives those of `node.ts` under Node's export condition, and of `web.ts` elsewhere.
 */

/** A clock and timers that a test's fake timers do not affect. */
export interface Timers {
  /** Milliseconds on the clock of `performance.now()`. */
  now(): number;
  /** Resolves once the event loop has had a turn. */
  nextTurn(): Promise<void>;
  /** Calls `action` after a delay, unless the result is called first. It keeps a process alive only if asked to. */
  after(milliseconds: number, action: () => void, options?: { readonly keepAlive?: boolean }): () => void;
}
