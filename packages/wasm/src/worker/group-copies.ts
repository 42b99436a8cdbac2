/** Every item of a group must make the same asynchronous copies, with the same arguments, between two barriers. */

const ARGUMENTS = ['destination', 'source', 'count', 'stride', 'event'];

/** One copy of the group, as the first item that made it gave it. */
interface Copy {
  readonly site: number;
  readonly args: readonly number[];
  /** The items that have made it, in order. */
  readonly items: number[];
}

export class GroupCopies {
  /** By site: its copies, of which a loop makes several, and how many of them the item that came last has made. */
  readonly #sites = new Map<number, { readonly copies: Copy[]; item: number; made: number }>();

  /** Notes an item's call. If that differs from the first item's, it gives that item and the argument's name. */
  add(site: number, item: number, args: readonly number[]): { item: number; argument: string } | undefined {
    const state = this.#sites.get(site) ?? { copies: [], item, made: 0 };
    this.#sites.set(site, state);
    if (state.item !== item) Object.assign(state, { item, made: 0 });
    state.copies[state.made] ??= { site, args, items: [] };
    const copy = state.copies[state.made++];
    copy.items.push(item);
    const differing = args.findIndex((value, index) => value !== copy.args[index]);
    return differing < 0 ? undefined : { item: copy.items[0], argument: ARGUMENTS[differing] };
  }

  /** Gives the copies since the last call. */
  take(): Copy[] {
    const copies = [...this.#sites.values()].flatMap((state) => state.copies);
    this.#sites.clear();
    return copies;
  }
}
