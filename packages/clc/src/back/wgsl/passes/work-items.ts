/** OpenCL's work-item functions from WGSL's three ids, the group size and the launch's arguments. */
import { binary, compare, logical, read, swizzle } from '../../../ir/build.js';
import { type Block, type Expression, scalars, type Variable, vectorOf, type WorkItem } from '../../../ir/index.js';
import { cached, call, ifStatement, native, returnStatement, set, temporary, uint } from '../../../transform/nodes.js';
import type { Layout } from './memory/layout.js';
import type { Specialization } from './shader.js';

/** A value that WGSL gives to a kernel. */
type Id = 'global_id' | 'local_id' | 'group_id' | 'sub_group_size';

export class WorkItems {
  readonly #parameters = new Map<Id, Variable>();
  /** Helpers read copies. The kernel reads its parameters, since WGSL knows that the group's id is uniform there. */
  readonly #copies = new Map<Id, Variable>();

  constructor(
    private readonly layout: Layout,
    private readonly launch: Specialization,
  ) {}

  get parameters(): Variable[] {
    return [...this.#parameters.values()];
  }

  query({ query, dimension }: Pick<WorkItem, 'query' | 'dimension'>, inKernel: boolean): Expression {
    const { groupSize, globalOffset } = this.launch;
    switch (query) {
      case 'global_id': {
        const id = this.#id(query, dimension, inKernel);
        return globalOffset ? binary('+', id, this.#argument('global_offset', dimension)) : id;
      }
      case 'local_id': {
        const id = this.#id(query, dimension, inKernel);
        // Dawn leaves out the check of an index whose range it knows, and it cannot see that of a copy.
        return inKernel ? id : call(native('min', scalars.uint), [id, uint(groupSize[dimension] - 1)]);
      }
      case 'group_id':
        return this.#id(query, dimension, inKernel);
      case 'global_size':
        return this.#argument(query, dimension);
      case 'global_offset':
        return globalOffset ? this.#argument(query, dimension) : uint(0);
      case 'local_size':
        return uint(groupSize[dimension]);
      case 'num_groups':
        return binary('/', this.#argument('global_size', dimension), uint(groupSize[dimension]));
      case 'work_dim':
        return this.layout.argument(query, { kind: query, index: 0 });
    }
  }

  /** The size of WGSL's own sub-groups. */
  subGroupSize(inKernel: boolean): Expression {
    return this.#id('sub_group_size', 0, inKernel);
  }

  /** What the kernel starts with. Call it after all queries. */
  prologue(): Block {
    const copies = [...this.#copies].map(([id, copy]) => set(copy, read(this.#parameter(id))));
    const { groupSize, partialGroups } = this.launch;
    const beyond = [0, 1, 2]
      .filter((dimension) => partialGroups && groupSize[dimension] > 1)
      .map((dimension) =>
        compare('>=', this.#id('global_id', dimension, true), this.#argument('global_size', dimension)),
      );
    if (beyond.length === 0) return copies;
    const surplus = beyond.reduce((either, next) => logical('||', either, next));
    return [ifStatement(surplus, [returnStatement()]), ...copies];
  }

  #parameter(id: Id): Variable {
    return cached(this.#parameters, id, () => temporary(id, vectorOf(scalars.uint, id === 'sub_group_size' ? 1 : 3)));
  }

  #id(id: Id, dimension: number, inKernel: boolean): Expression {
    const parameter = this.#parameter(id);
    const copy = () => this.layout.declare(temporary(`current_${id}`, parameter.type), { kind: 'private' });
    return swizzle(read(inKernel ? parameter : cached(this.#copies, id, copy)), [dimension]);
  }

  #argument(kind: 'global_size' | 'global_offset', index: number): Expression {
    return this.layout.argument(`${kind}_${'xyz'[index]}`, { kind, index });
  }
}
