/**
 * Which items of a group are running a function's code, while all of them follow its barriers.
 *
 * An item that would skip code or jump away sets its variable `waiting` to the number of the point where it joins in
 * again, and goes on through the barriers with the others. Code without a barrier runs only where `waiting` is 0.
 */
import { compare, logical, read, unary } from '../../ir/build.js';
import {
  type Block,
  type Expression,
  type FunctionDefinition,
  type Statement,
  scalars,
  type Variable,
  voidType,
} from '../../ir/index.js';
import { hoist, hoistShared } from '../hoist.js';
import { breakStatement, generated, ifStatement, invoke, set, temporary, uint } from '../nodes.js';
import { groupVote } from './vote.js';

/** Where an item waits once it has returned, or if it never made the call. */
export const END_OF_FUNCTION = 1;

/** The points that `break` and `continue` lead to. */
export interface JumpTargets {
  readonly break?: number;
  readonly continue?: number;
}

export class Mask {
  readonly waiting = temporary('waiting', scalars.uint);
  /** What an item that has returned will give. */
  readonly result: Variable | undefined;
  readonly active = compare('==', read(this.waiting), uint(0));
  /** The points that some items may be waiting for now. */
  readonly awaited = new Set<number>();
  /** The target of each jump that became a wait, in order. */
  readonly jumps: number[] = [];
  used = false;
  #lastPoint = END_OF_FUNCTION;

  constructor(definition: FunctionDefinition) {
    this.result = definition.result === voidType ? undefined : temporary('result', definition.result);
  }

  get partial(): boolean {
    return this.awaited.size > 0;
  }

  /** Whether items still wait for a jump that came after the first `count`. */
  someLeftSince(count: number): boolean {
    return this.jumps.length > count && this.jumps.slice(count).some((point) => this.awaited.has(point));
  }

  newPoint(): number {
    return ++this.#lastPoint;
  }

  expect(point: number): void {
    this.used = true;
    this.awaited.add(point);
  }

  /** Active items for which the condition fails wait for `point`. */
  keepOnly(condition: Expression, point: number): Statement {
    this.expect(point);
    return ifStatement(logical('&&', this.active, unary('!', condition)), [set(this.waiting, uint(point))]);
  }

  resume(point: number): Statement {
    this.awaited.delete(point);
    return ifStatement(compare('==', read(this.waiting), uint(point)), [set(this.waiting, uint(0))]);
  }

  /** The whole group runs the block if any item is active, or else if none is. */
  vote(outcome: 'any' | 'none', block: Block): Block {
    const anyone = temporary('anyone', scalars.bool);
    const condition = outcome === 'any' ? read(anyone) : unary('!', read(anyone));
    return [invoke(groupVote, [this.active], anyone), ifStatement(condition, block)];
  }

  /** Runs the first stage, and each later one if any item is active. They do not nest, since WGSL limits nesting. */
  inStages([first, ...rest]: readonly Block[]): Block {
    return first.concat(
      hoistShared(rest).flatMap(({ declarations, body }) => [...declarations, ...this.vote('any', body)]),
    );
  }

  /** Runs code that has no barrier on the active items. What it declares stays in scope. */
  guard(block: Block, targets: JumpTargets): Block {
    if (block.length === 0) return [];
    this.used = true;
    const { declarations, body: assignments } = hoist(block);
    const jumps = this.jumps.length;
    const body = this.#convertJumps(assignments, targets);
    if (this.jumps.length === jumps) return [...declarations, ifStatement(this.active, body)];
    // Unlike an `if`, a `switch` can be left by the `break` that each jump has become.
    const cases = [
      { values: [0], isDefault: false, body },
      { values: [], isDefault: true, body: [] },
    ];
    return [...declarations, { kind: 'switch', selector: read(this.waiting), cases, location: generated }];
  }

  #convertJumps(block: Block, targets: JumpTargets): Block {
    return block.flatMap((node) => this.#convertJump(node, targets));
  }

  #convertJump(node: Statement, targets: JumpTargets): Block {
    const jumps = this.jumps.length;
    const passOn = (inner: Statement): Block =>
      this.jumps.length === jumps ? [node] : [inner, ifStatement(unary('!', this.active), [breakStatement])];
    switch (node.kind) {
      case 'return':
        return [...(this.result && node.value ? [set(this.result, node.value)] : []), ...this.#jump(END_OF_FUNCTION)];
      case 'break':
      case 'continue': {
        const point = targets[node.kind];
        return point ? this.#jump(point) : [node];
      }
      case 'if': {
        const whenTrue = this.#convertJumps(node.whenTrue, targets);
        return [{ ...node, whenTrue, whenFalse: this.#convertJumps(node.whenFalse, targets) }];
      }
      case 'loop':
        return passOn({ ...node, body: this.#convertJumps(node.body, {}) });
      case 'switch': {
        const inner = { continue: targets.continue };
        return passOn({
          ...node,
          cases: node.cases.map((arm) => ({ ...arm, body: this.#convertJumps(arm.body, inner) })),
        });
      }
      default:
        return [node];
    }
  }

  #jump(point: number): Block {
    this.expect(point);
    this.jumps.push(point);
    return [set(this.waiting, uint(point)), breakStatement];
  }
}
