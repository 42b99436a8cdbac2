/**
 * Whether a command, and everything that it was computed from, went well. Most commands have no outcome at all:
 * `undefined` stands for "nothing can be wrong", which keeps the usual launch free of promises.
 */

/** A failed command. `finish` reports those that no caller has seen. */
export interface Failure {
  readonly error: unknown;
  seen: boolean;
  /** How many compound commands' work has been told of it, and has not failed with it in turn. */
  handlers?: number;
}

/** Whether someone has been told of a failure, and has not left it for `finish` again. */
export const isHandled = ({ seen, handlers }: Failure): boolean => seen || Boolean(handlers);

/** How far `join` looks for an outcome that another already covers. Past it, it merely makes a new one. */
const COVER_DEPTH = 4;

export class Outcome {
  pending = true;
  failure: Failure | undefined;
  /** Never rejects. */
  readonly settled: Promise<Failure | undefined>;
  #parts: readonly Outcome[] | undefined;

  /** It is in `unsettled` until it settles. */
  constructor(result: Promise<Failure | undefined>, parts?: readonly Outcome[], unsettled?: Set<Outcome>) {
    unsettled?.add(this);
    this.#parts = parts;
    this.settled = result.then((failure) => {
      unsettled?.delete(this);
      this.pending = false;
      this.failure = failure;
      this.#parts = undefined;
      return failure;
    });
  }

  get succeeded(): boolean {
    return !this.pending && this.failure === undefined;
  }

  /** Throws the failure of a settled outcome, which then counts as seen, or as handled by the work of `parent`. */
  report(parent?: { handle(failure: Failure): void }): void {
    if (this.failure === undefined) return;
    if (parent) parent.handle(this.failure);
    else this.failure.seen = true;
    throw this.failure.error;
  }

  covers(other: Outcome, depth = COVER_DEPTH): boolean {
    if (this === other) return true;
    const parts = this.#parts;
    return parts !== undefined && depth > 0 && (parts[1].covers(other, depth - 1) || parts[0].covers(other, depth - 1));
  }
}

/** An outcome that fails if either does. If the earlier one fails, it fails with that and does not wait for the later. */
export function join(earlier: Outcome | undefined, later: Outcome | undefined): Outcome | undefined {
  if (later === undefined || later.succeeded) return earlier?.succeeded ? undefined : earlier;
  if (earlier === undefined || earlier.succeeded) return later;
  if (earlier.failure !== undefined || earlier.covers(later)) return earlier;
  if (later.covers(earlier)) return later;
  return new Outcome(
    earlier.settled.then((failure) => failure ?? later.settled),
    [earlier, later],
  );
}
