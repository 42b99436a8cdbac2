/** The browser's storage, which may be blocked or full. What it refuses is kept in memory for as long as the page lives. */

const PREFIX = 'kernelport-playground';

/** Dispatches `refused` each time that a change could not be stored. */
export const storageEvents = new EventTarget();

/** Texts by name, in one part of the storage. */
export class Store {
  readonly #area: 'localStorage' | 'sessionStorage';
  readonly #prefix: string;
  readonly #refused = new Map<string, string | undefined>();

  constructor(area: 'localStorage' | 'sessionStorage', part = '') {
    this.#area = area;
    this.#prefix = `${PREFIX}${part}:`;
  }

  get(name: string): string | undefined {
    if (this.#refused.has(name)) return this.#refused.get(name);
    return this.#read((storage) => storage.getItem(this.#prefix + name)) ?? undefined;
  }

  /** `undefined` removes the name. */
  set(name: string, text: string | undefined): void {
    try {
      if (text === undefined) window[this.#area].removeItem(this.#prefix + name);
      else window[this.#area].setItem(this.#prefix + name, text);
      this.#refused.delete(name);
    } catch {
      this.#refused.set(name, text);
      storageEvents.dispatchEvent(new Event('refused'));
    }
  }

  names(): string[] {
    const keys = this.#read(Object.keys) ?? [];
    const stored = keys.filter((key) => key.startsWith(this.#prefix)).map((key) => key.slice(this.#prefix.length));
    return [...new Set([...stored, ...this.#refused.keys()])].filter((name) => this.get(name) !== undefined);
  }

  /** Where storage is blocked, even naming it throws. */
  #read<T>(read: (storage: Storage) => T): T | undefined {
    try {
      return read(window[this.#area]);
    } catch {
      return undefined;
    }
  }
}
