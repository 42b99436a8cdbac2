import { onAbort } from '@kernelport/core/plugin';

interface Group {
  /** In the order of the launches. */
  readonly tickets: Set<number>;
  readonly unsubscribe: () => void;
}

/**
 * The pending launches of each signal. An abort stops the latest first: once the running launch has stopped, the workers
 * go on at once, and would run any later one that was not yet marked.
 */
export class AbortGroups {
  readonly #groups = new Map<AbortSignal, Group>();

  constructor(private readonly stop: (ticket: number) => void) {}

  /** Adds a launch, until the result is called. */
  add(signal: AbortSignal, ticket: number): () => void {
    const group = this.#groups.get(signal) ?? this.#open(signal);
    group.tickets.add(ticket);
    return () => {
      if (!group.tickets.delete(ticket) || group.tickets.size > 0) return;
      group.unsubscribe();
      this.#groups.delete(signal);
    };
  }

  #open(signal: AbortSignal): Group {
    const tickets = new Set<number>();
    const unsubscribe = onAbort(signal, () => {
      for (const ticket of [...tickets].reverse()) this.stop(ticket);
    });
    const group = { tickets, unsubscribe };
    this.#groups.set(signal, group);
    return group;
  }
}
