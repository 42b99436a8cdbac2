/** Finds what each pointer of a kernel may point to, and how each root is accessed, over all its functions. */

import { SourceError } from '../../../../diagnostics.js';
import { type Expression, type FunctionDefinition, type Place, rootOf, type Variable } from '../../../../ir/index.js';
import { globalsOf } from '../../../../transform/globals.js';
import { functionsOf, type Inventory, inventoryOf } from '../../../../transform/inventory.js';
import { cached } from '../../../../transform/nodes.js';
import type { PreparedKernel } from '../prepare.js';
import { Factors } from './factors.js';
import { type Access, Instance, type SharedFacts } from './instance.js';
import { holdsPointers, type Pointer } from './pointer.js';
import { StoredPointers } from './stored-pointers.js';

/** Helpers that pass different pointers down at each level have exponentially many instances. */
const MAX_INSTANCES = 20_000;

/** The tables that hold pointers. */
function pointerTables(kernel: FunctionDefinition, inventories: readonly Inventory[]): Expression[] {
  const contentsOf = (variables: Iterable<Variable>): Expression[] => {
    const contents: Expression[] = [];
    for (const { initializer } of variables) {
      if (initializer && holdsPointers(initializer.type)) contents.push(initializer);
    }
    return contents;
  };
  // A table that no function names can only be reached through a table of pointers.
  const any = inventories.some(({ used }) => contentsOf(used).length > 0);
  return any ? contentsOf(globalsOf([kernel])) : [];
}

export class PointerAnalysis implements SharedFacts {
  readonly stored = new StoredPointers();
  readonly entry: Instance;
  /** The accesses of each root that has any. */
  readonly accesses = new Map<Variable, Access[]>();
  readonly #privateRoots = new Set<Variable>();
  readonly #factors = new Map<FunctionDefinition, Factors>();
  readonly #instances = new Map<string, Instance>();
  readonly #ids = new Map<object, number>();

  constructor({ entry: kernel, code }: PreparedKernel) {
    const inventories = functionsOf(code).map(inventoryOf);
    for (const { exposed } of inventories) {
      for (const variable of exposed) this.#privateRoots.add(variable);
    }
    for (const table of pointerTables(code, inventories)) new Instance(this, kernel, new Map()).solveInitializer(table);
    do {
      this.stored.changed = false;
      this.#instances.clear();
      this.entry = this.instance(kernel, new Map());
    } while (this.stored.changed);
    this.#collectAccesses();
  }

  isRoot(variable: Variable): boolean {
    return variable.space !== 'private' || this.#privateRoots.has(variable);
  }

  /** Whether the place is part of a root. */
  inMemory(place: Place): boolean {
    const start = rootOf(place);
    return start.kind === 'deref' || this.isRoot(start.variable);
  }

  /** The variable that the place is the whole of, unless that is a root. */
  registerAt(place: Place): Variable | undefined {
    return place.kind === 'variable' && !this.isRoot(place.variable) ? place.variable : undefined;
  }

  factors(definition: FunctionDefinition): Factors {
    return cached(this.#factors, definition, () => new Factors(definition, this.#privateRoots));
  }

  instance(definition: FunctionDefinition, passed: ReadonlyMap<Variable, Pointer>): Instance {
    const idOf = (object: object) => cached(this.#ids, object, () => this.#ids.size);
    const facts = [...passed.values()].map(({ roots, nullable, offset, unit, align, packed }) =>
      [roots.map(idOf).sort().join('+'), nullable, offset, unit, align, packed].join(),
    );
    return cached(this.#instances, [idOf(definition), ...facts].join(';'), () => {
      if (this.#instances.size > MAX_INSTANCES) {
        const message = `helpers are called with more than ${MAX_INSTANCES} different sets of pointers`;
        throw new SourceError(definition.location, message);
      }
      const instance = new Instance(this, definition, passed);
      instance.solve();
      return instance;
    });
  }

  #collectAccesses(): void {
    const live = new Set([this.entry]);
    for (const instance of live) {
      for (const callee of instance.callees) live.add(callee);
      for (const access of instance.accesses) {
        for (const root of access.pointer.roots) cached(this.accesses, root, () => []).push(access);
      }
    }
  }
}
