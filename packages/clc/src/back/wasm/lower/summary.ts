/** What lowering must know of a function before it starts on it. */
import {
  type Block,
  type FunctionDefinition,
  type Place,
  rootOf,
  type Variable,
  walkBlock,
} from '../../../ir/index.js';

export interface Summary {
  /** Statements in the block itself. */
  readonly size: number;
  /** Variables that change after their declaration. */
  readonly assigned: ReadonlySet<Variable>;
  readonly addressed: ReadonlySet<Variable>;
  /** Whether it or a function that it calls has a barrier. */
  readonly synchronizes: boolean;
  /** Whether it or a function that it calls asks which item it is. */
  readonly usesItemIds: boolean;
  /** Whether it or a function that it calls has a barrier, or asks about its group. */
  readonly observesGroups: boolean;
  readonly usesLocalMemory: boolean;
  /** Whether it or a function that it calls has a loop. */
  readonly loops: boolean;
  /** Whether it or a function that it calls prints, or could wait for another item without a barrier. */
  readonly needsOwnPace: boolean;
}

const GROUP_QUERIES = ['local_id', 'group_id', 'local_size', 'num_groups'];

const summaries = new WeakMap<Block, Summary>();

function addRoot(variables: Set<Variable>, place: Place): void {
  const root = rootOf(place);
  if (root.kind === 'variable') variables.add(root.variable);
}

function study(block: Block): Summary {
  const summary = {
    size: 0,
    assigned: new Set<Variable>(),
    addressed: new Set<Variable>(),
    synchronizes: false,
    usesItemIds: false,
    observesGroups: false,
    usesLocalMemory: false,
    loops: false,
    needsOwnPace: false,
  };

  function inherit(callee: FunctionDefinition): void {
    const inner = summarize(callee.body);
    summary.synchronizes ||= inner.synchronizes;
    summary.usesItemIds ||= inner.usesItemIds;
    summary.observesGroups ||= inner.observesGroups;
    summary.usesLocalMemory ||= inner.usesLocalMemory;
    summary.loops ||= inner.loops;
    summary.needsOwnPace ||= inner.needsOwnPace;
  }

  walkBlock(block, {
    statement(node) {
      summary.size++;
      if (node.kind === 'assign') addRoot(summary.assigned, node.place);
      if (node.kind === 'invoke') inherit(node.callee);
      summary.loops ||= node.kind === 'loop';
      summary.synchronizes ||= node.kind === 'barrier';
      summary.observesGroups ||= node.kind === 'barrier';
      summary.needsOwnPace ||= node.kind === 'print' || (node.kind === 'atomic' && node.operation.endsWith('xchg'));
    },
    expression(node) {
      if (node.kind === 'address') addRoot(summary.addressed, node.place);
      if (node.kind === 'call') inherit(node.callee);
      if (node.kind !== 'workItem') return;
      summary.usesItemIds ||= node.query === 'local_id' || node.query === 'global_id';
      summary.observesGroups ||= GROUP_QUERIES.includes(node.query);
    },
    place(node) {
      summary.usesLocalMemory ||= node.space === 'local';
    },
  });
  return summary;
}

export function summarize(block: Block): Summary {
  let summary = summaries.get(block);
  if (!summary) {
    summary = study(block);
    summaries.set(block, summary);
  }
  return summary;
}
