/** The WGSL functions that stand in for what the language lacks. */
import { loadPart } from '../../../parts/load.js';
import type { LONG_FUNCTIONS } from './long-functions.js';
import { supportPrefix } from './names.js';

const ANY_IN_GROUP = `(vote: bool) -> bool {
  if vote {
    atomicStore(&cl_votes, 1u);
  }
  let anyone = workgroupUniformLoad(&cl_votes) != 0u;
  if vote {
    atomicStore(&cl_votes, 0u);
  }
  workgroupBarrier();
  return anyone;
}

var<workgroup> cl_votes: atomic<u32>;`;

export type SupportName = keyof typeof LONG_FUNCTIONS | 'any_in_group';

/** The support functions that a module has used. */
export class Support {
  readonly #definitions = new Map<string, string>();

  get definitions(): Iterable<string> {
    return this.#definitions.values();
  }

  has(key: SupportName): boolean {
    return this.#definitions.has(key);
  }

  /** Gives the name to call. */
  use(key: SupportName): string {
    const source = key === 'any_in_group' ? ANY_IN_GROUP : loadPart('wgsl-wide').LONG_FUNCTIONS[key];
    if (!this.has(key)) {
      for (const [, needed] of source.matchAll(/cl_(\w+)\(/g)) this.use(needed as SupportName);
    }
    return this.define(key, source);
  }

  /** The identity function of a type. WGSL never evaluates a module's own functions while compiling. */
  atRunTime(type: string): string {
    return this.define(`run_time_${type}`, `(value: ${type}) -> ${type} {\n  return value;\n}`);
  }

  /** `source` is what follows the function's name. */
  define(key: string, source: string): string {
    this.#definitions.set(key, `fn ${supportPrefix}${key}${source}`);
    return supportPrefix + key;
  }
}
