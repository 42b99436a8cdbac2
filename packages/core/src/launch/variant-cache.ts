/**
 * A variant is a kernel compiled for one kind of launch: one group size, say, or views at odd offsets. Every backend
 * and translator that has variants keeps them in a `VariantCache`, and so does core for translated kernels.
 */
import { ignore } from '../checks.js';

const DEFAULT_CAPACITY = 64;

/** How a `VariantCache` makes and frees its variants. */
export interface VariantCacheOptions<Key, Value> {
  /** Never called inside `launch()`. A failure is not remembered: the next launch with that key tries again. */
  compile(key: Key): Value | Promise<Value>;
  /** Frees a variant that has left the cache. Launches that the driver already has must still complete. */
  release?(variant: Value): void;
  /** How many variants are kept: 64 by default. Those that launches are waiting for come on top. */
  readonly capacity?: number;
}

interface Entry<Key, Value> {
  readonly key: Key;
  variant: Value | undefined;
  /** Set from the start of the compilation until the launches that waited for it have run. It prevents eviction. */
  awaited: Promise<void> | undefined;
  lastUse: number;
}

function isSameKey(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/**
 * One kernel's variants by key, of which the least recently used are released. Keys are compared with `===`. An array
 * is compared element by element and is copied when it is stored, so a kernel can refill one array for every launch.
 * Finding a variant allocates nothing.
 */
export class VariantCache<Key, Value extends object> {
  readonly #options: VariantCacheOptions<Key, Value>;
  /** So few that searching them beats hashing a key. */
  readonly #entries: Entry<Key, Value>[] = [];
  #capacity: number;
  #latest: Entry<Key, Value> | undefined;
  #uses = 0;

  constructor(options: VariantCacheOptions<Key, Value>) {
    this.#options = options;
    this.#capacity = options.capacity ?? DEFAULT_CAPACITY;
  }

  /** The variant, if it is compiled. */
  get(key: Key): Value | undefined {
    return this.#find(key)?.variant;
  }

  /**
   * Gives nothing if the variant is compiled, and else a promise of its compilation: return this very promise from a
   * kernel's `prepare`. In a callback that is attached to it, `get` is sure to find the variant.
   */
  prepare(key: Key): Promise<void> | undefined {
    const entry = this.#find(key);
    if (entry === undefined) return this.#compile(this.#insert(key, undefined));
    return entry.variant === undefined ? entry.awaited : undefined;
  }

  /** Adds a variant that was compiled by other means, such as with its program. `get` must have none for the key. */
  add(key: Key, variant: Value): Value {
    this.#insert(key, variant);
    this.#evict();
    return variant;
  }

  /** Releases every variant. One that a launch still waits for, or prepares later, is released after that launch. */
  release(): void {
    this.#capacity = 0;
    this.#evict();
  }

  #find(key: Key): Entry<Key, Value> | undefined {
    if (this.#latest !== undefined && isSameKey(this.#latest.key, key)) return this.#latest;
    for (const entry of this.#entries) if (isSameKey(entry.key, key)) return this.#use(entry);
    return undefined;
  }

  #use(entry: Entry<Key, Value>): Entry<Key, Value> {
    entry.lastUse = ++this.#uses;
    this.#latest = entry;
    return entry;
  }

  #insert(key: Key, variant: Value | undefined): Entry<Key, Value> {
    const entry = { key: Array.isArray(key) ? ([...key] as Key) : key, variant, awaited: undefined, lastUse: 0 };
    // In front, so that `add` takes precedence over a compilation of the same key that is under way.
    this.#entries.unshift(entry);
    return this.#use(entry);
  }

  #compile(entry: Entry<Key, Value>): Promise<void> {
    const compiled = Promise.resolve(entry)
      .then(({ key }) => this.#options.compile(key))
      .then((variant) => {
        this.#use(entry).variant = variant;
      });
    entry.awaited = compiled;
    // The extra step puts this behind the callbacks of all the launches that wait for `compiled`.
    compiled.then(ignore, ignore).then(() => {
      entry.awaited = undefined;
      if (entry.variant === undefined) this.#remove(entry);
      this.#evict();
    });
    return compiled;
  }

  #evict(): void {
    const idle = this.#entries.filter(({ awaited }) => awaited === undefined);
    idle.sort((a, b) => b.lastUse - a.lastUse);
    for (const entry of idle.slice(this.#capacity)) {
      this.#remove(entry);
      this.#options.release?.(entry.variant as Value);
    }
  }

  #remove(entry: Entry<Key, Value>): void {
    this.#entries.splice(this.#entries.indexOf(entry), 1);
    if (this.#latest === entry) this.#latest = undefined;
  }
}
