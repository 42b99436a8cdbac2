import { ignore } from '../checks.js';
import type { Failure } from './outcome.js';

/** A promise that knows whether anyone has asked for its result. `await` calls the `then` of a subclass. */
class CommandPromise<T> extends Promise<T> {
  #isObserved = false;
  #failure: Failure | undefined;

  static override get [Symbol.species](): PromiseConstructor {
    return Promise;
  }

  static of<T>(ended: Promise<Failure | undefined>, result: () => T): Promise<T> {
    const promise: CommandPromise<T> = new CommandPromise<T>((resolve, reject) => {
      const fail = (failure: Failure): void => {
        promise.#failure = failure;
        failure.seen ||= promise.#isObserved;
        Promise.prototype.then.call(promise, undefined, ignore);
        reject(failure.error);
      };
      ended.then(
        (failure) => (failure ? fail(failure) : resolve(result())),
        (error) => fail({ error, seen: false }),
      );
    });
    return promise;
  }

  // biome-ignore lint/suspicious/noThenProperty: it is a promise
  override then<A = T, B = never>(
    onValue?: ((value: T) => A | PromiseLike<A>) | null,
    onError?: ((error: unknown) => B | PromiseLike<B>) | null,
  ): Promise<A | B> {
    this.#isObserved = true;
    if (this.#failure) this.#failure.seen = true;
    return super.then(onValue, onError);
  }
}

/**
 * The promise of a command that need not be awaited. A failure that nobody awaits does not end the process, and is
 * left for a read or `finish` to report; one that somebody awaits is not reported again.
 */
export const commandPromise = CommandPromise.of;
