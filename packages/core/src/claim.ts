import { checkOptions } from './checks.js';
import { type BufferUses, checkBuffers } from './compound.js';
import type { ComputeContext } from './context.js';
import { ArgumentError } from './errors.js';
import type { Mode, Span } from './runtime/storage.js';

/**
 * Keeps buffers for work that has been asked for and cannot be queued yet, such as a library call that must first build
 * its kernels. A command that would overtake that work is refused, where it would otherwise see stale data.
 * @deprecated Use `context.enqueue`, which makes such commands wait instead.
 */
export class Claim {
  readonly #claims: Set<Claim>;
  readonly #holder: string;
  readonly #reads: readonly Span[];
  readonly #writes: readonly Span[];

  /** @internal */
  constructor(claims: Set<Claim>, holder: string, reads: readonly Span[], writes: readonly Span[]) {
    this.#claims = claims.add(this);
    this.#holder = holder;
    this.#reads = reads;
    this.#writes = writes;
  }

  /** @internal */
  assertAllows(span: Span, mode: Mode): void {
    const overlaps = (claimed: Span): boolean => claimed.overlaps(span);
    if (this.#writes.some(overlaps) || (mode !== 'read' && this.#reads.some(overlaps))) {
      throw new ArgumentError(
        `The buffer is in use by ${this.#holder}, which has not queued its work yet. Await it first`,
      );
    }
  }

  /** Ends the claim. Call it once the work is queued. */
  dispose(): void {
    this.#claims.delete(this);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

export function claimBuffers(context: ComputeContext, holder: string, uses: BufferUses): Claim {
  context.scheduler.assertOpen();
  checkOptions(uses, ['reads', 'writes'], 'claim');
  const [reads, writes] = [uses.reads, uses.writes].map((buffers) =>
    checkBuffers(context, buffers, 'claim').map(({ span }) => span),
  );
  return new Claim(context.scheduler.claims, String(holder), reads, writes);
}
