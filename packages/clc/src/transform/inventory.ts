/**
 * What is in a function's own body, found in one walk and kept. Passes ask it whether they have anything to do in a
 * function. `summary.ts` has the facts that count the function's callees too.
 */
import {
  type Block,
  blocksOf,
  completes,
  type Expression,
  type FunctionDefinition,
  isLong,
  type Loop,
  lanesOf,
  type Place,
  rootOf,
  type Select,
  type Statement,
  type Synchronize,
  type Type,
  type Variable,
  type Visitor,
  type WorkItemQuery,
  walkBlock,
  walkChildren,
} from '../ir/index.js';
import { cached } from './nodes.js';
import { crossesUnion } from './places.js';
import type { Summary } from './summary.js';

/** A function, or a loop. */
export interface HasBody {
  readonly body: Block;
}

export class Inventory implements Visitor {
  /** In the order of their first calls, without the built-ins that the target supplies. */
  readonly callees = new Set<FunctionDefinition>();
  /** The names of the built-ins that it calls and the target supplies. */
  readonly natives = new Set<string>();
  /** The callee of each call. */
  readonly calls: FunctionDefinition[] = [];
  readonly declared: Variable[] = [];
  readonly assigned = new Set<Variable>();
  /** Those whose address is taken. */
  readonly addressed = new Set<Variable>();
  /** Those whose address is taken, and those read or written as a union. */
  readonly exposed = new Set<Variable>();
  /** The types of its values and variables, apart from the scalars other than `half`. */
  readonly types = new Set<Type>();
  readonly queries = new Set<WorkItemQuery>();
  readonly selects: Select[] = [];
  readonly fences: Synchronize[] = [];
  hasBarrier = false;
  hasAtomic = false;
  hasExchange = false;
  hasLoop = false;
  hasUnreachable = false;
  prints = false;
  usesLocalMemory = false;
  hasBitcast = false;
  /** Whether it has a constant that is 64 bits wide or at least 2^24, as the bits of a float are. */
  hasLargeConstant = false;
  /** Whether it has a `long` or `ulong` value. */
  hasLong = false;
  /** Whether it declares an array with an initializer. */
  hasTable = false;
  /** Whether a loop may come right after an assignment to a whole variable. */
  assignsBeforeLoop = false;
  /** Whether it stores to one lane of a private vector. */
  assignsPrivateLane = false;
  /** Whether a bit cast changes the number of lanes. */
  regroupsLanes = false;
  /** Whether it compares vectors, or counts their leading zeros. */
  testsVectors = false;
  statementCount = 0;
  expressionCount = 0;
  ifCount = 0;
  returnCount = 0;
  /** The most expressions that lie inside one another. */
  height = 0;
  /** Kept here for `summarize`. */
  summary: Summary | undefined;
  /** Uses of variables are numbered in the order of the code. */
  readonly #lastUses = new Map<Variable, number>();
  readonly #loopEnds = new Map<Loop, number>();
  #useCount = 0;
  #previous: Statement | undefined;

  constructor(body: Block) {
    this.#checkReachable(body);
    walkBlock(body, this);
  }

  /** The variables that it reads or writes. */
  get used(): Iterable<Variable> {
    return this.#lastUses.keys();
  }

  get loops(): Loop[] {
    return [...this.#loopEnds.keys()];
  }

  isUsedAfter(variable: Variable, loop: Loop): boolean {
    return (this.#lastUses.get(variable) ?? 0) > (this.#loopEnds.get(loop) as number);
  }

  statement(node: Statement): boolean {
    const previous = this.#previous;
    this.#previous = node;
    this.statementCount++;
    const blocks = blocksOf(node);
    for (let i = 0; i < blocks.length; i++) this.#checkReachable(blocks[i]);
    switch (node.kind) {
      case 'declare':
        this.declared.push(node.variable);
        this.hasTable ||= node.value?.type.kind === 'array';
        this.#noteType(node.variable.type);
        break;
      case 'assign':
        addRoot(this.assigned, node.place);
        this.assignsPrivateLane ||= node.place.kind === 'lane' && node.place.space === 'private';
        break;
      case 'loop':
        this.hasLoop = true;
        this.assignsBeforeLoop ||= previous?.kind === 'assign' && previous.place.kind === 'variable';
        walkChildren(node, this);
        this.#previous = node;
        if (!this.#loopEnds.has(node)) this.#loopEnds.set(node, this.#useCount);
        return false;
      case 'if':
        this.ifCount++;
        break;
      case 'return':
        this.returnCount++;
        break;
      case 'invoke':
        this.#noteCall(node.callee);
        break;
      case 'barrier':
        this.hasBarrier = true;
        break;
      case 'atomic':
        this.hasAtomic = true;
        this.hasExchange ||= node.operation.endsWith('xchg');
        break;
      case 'print':
        this.prints = true;
        break;
      case 'fence':
        this.fences.push(node);
        break;
    }
    return true;
  }

  expression(node: Expression, depth: number): void {
    const { type } = node;
    this.expressionCount++;
    this.#noteType(type);
    if (depth > this.height) this.height = depth;
    switch (node.kind) {
      case 'load':
      case 'binary':
        break;
      case 'constant':
        this.hasLargeConstant ||= typeof node.value === 'bigint' || node.value >= 2 ** 24;
        break;
      case 'call':
        this.#noteCall(node.callee);
        break;
      case 'address':
        addRoot(this.addressed, node.place);
        addRoot(this.exposed, node.place);
        break;
      case 'workItem':
        this.queries.add(node.query);
        break;
      case 'select':
        this.selects.push(node);
        break;
      case 'compare':
        this.testsVectors ||= type.kind === 'vector';
        break;
      case 'intrinsic':
        this.testsVectors ||= type.kind === 'vector' && node.name === 'clz';
        break;
      case 'bitcast':
        this.hasBitcast = true;
        this.regroupsLanes ||= lanesOf(type) !== lanesOf(node.operand.type);
        break;
    }
  }

  place(node: Place): void {
    if (node.space === 'local') this.usesLocalMemory = true;
    if (node.kind === 'variable') this.#lastUses.set(node.variable, ++this.#useCount);
    else if (crossesUnion(node)) addRoot(this.exposed, node);
  }

  #noteType(type: Type): void {
    if (type.kind !== 'scalar' || type.name === 'half') this.types.add(type);
    else if (type.size === 8) this.hasLong ||= isLong(type);
  }

  #noteCall(callee: FunctionDefinition): void {
    if (callee.role === 'builtin' && callee.body.length === 0) {
      this.natives.add(callee.name);
    } else {
      this.callees.add(callee);
      this.calls.push(callee);
    }
  }

  #checkReachable(block: Block): void {
    for (let i = 0; i < block.length - 1; i++) this.hasUnreachable ||= !completes(block[i]);
  }
}

function addRoot(variables: Set<Variable>, place: Place): void {
  const start = rootOf(place);
  if (start.kind === 'variable') variables.add(start.variable);
}

const inventories = new WeakMap<Block, Inventory>();

const takeInventory = (body: Block) => new Inventory(body);

export function inventoryOf({ body }: HasBody): Inventory {
  return cached(inventories, body, takeInventory);
}

/** A function and all that it calls, each after its callees. */
export function functionsOf(entry: FunctionDefinition): FunctionDefinition[] {
  if (inventoryOf(entry).calls.length === 0) return [entry];
  const found = new Set<FunctionDefinition>();
  const add = (definition: FunctionDefinition): void => {
    if (found.has(definition)) return;
    inventoryOf(definition).callees.forEach(add);
    found.add(definition);
  };
  add(entry);
  return [...found];
}
