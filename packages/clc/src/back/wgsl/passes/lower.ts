/** Replaces pointers by numbers, and roots by WGSL variables. Each instance of a function becomes a function. */

import {
  binary,
  compare,
  constant,
  convert,
  indexPlace,
  load,
  read,
  select,
  variablePlace,
  zero,
} from '../../../ir/build.js';
import {
  type Block,
  type Call,
  type Compare,
  type Distance,
  type Expression,
  type FunctionDefinition,
  type Invoke,
  type Mapper,
  mapExpression,
  mapPlace,
  mapStatement,
  type Place,
  type PointerType,
  rootOf,
  type Statement,
  scalars,
  type Variable,
} from '../../../ir/index.js';
import { assign, cached, declare, expand, retyped, temporary } from '../../../transform/nodes.js';
import { isStep, memberAt, stepOffset } from '../../../transform/places.js';
import { Accessors, type Target } from './memory/accessors.js';
import {
  type Address,
  firstByteOf,
  grain,
  inUnits,
  inUnsignedUnits,
  minus,
  nullAddress,
  plus,
  plusBytes,
} from './memory/address.js';
import { type AnalysedKernel, Layout } from './memory/layout.js';
import { valueType } from './memory/value-types.js';
import type { Instance, PointerAnalysis } from './pointers/analysis.js';
import { declaredAlignment, gcd, isAbsolute, isFixed, nullPointer, type Pointer } from './pointers/pointer.js';
import type { Shader, Specialization } from './shader.js';
import { WorkItems } from './work-items.js';

/** How far before its root a pointer may be, as it is after a backward loop, and still compare as less. */
const UNDERRUN_BYTES = 65_536;

interface Program {
  readonly pointers: PointerAnalysis;
  readonly layout: Layout;
  readonly accessors: Accessors;
  readonly workItems: WorkItems;
  readonly functions: Map<Instance, FunctionDefinition>;
}

/** A value on its way into a variable. A pointer stays an address until it is known how the variable counts. */
type Incoming = Expression | Address;

function withValueType<Node extends Expression | Place>(node: Node): Node {
  const type = valueType(node.type);
  return type === node.type ? node : { ...node, type };
}

/** The group size and fixed pointers have become constants, which may make more. */
function folded(node: Expression): Expression {
  if (node.kind === 'binary') return binary(node.operator, node.left, node.right);
  return node.kind === 'convert' ? convert(node.type, node.operand) : node;
}

class FunctionLowering implements Mapper {
  readonly #variables = new Map<Variable, Variable>();

  constructor(
    private readonly program: Program,
    private readonly instance: Instance,
  ) {}

  lower(): FunctionDefinition {
    const { definition, passed } = this.instance;
    const parameters: Variable[] = [];
    const prologue = definition.parameters.flatMap((parameter) => {
      const pointer = passed.get(parameter);
      if (pointer && isFixed(pointer)) return this.#declare(parameter, this.#decode(pointer, zero(scalars.uint)));
      const [received, copy] = this.#receive(parameter, pointer);
      parameters.push(received);
      return copy;
    });
    const body = [...prologue, ...this.block(definition.body)];
    return { ...definition, parameters, result: valueType(definition.result), body };
  }

  block(block: Block): Block {
    return expand(block, (statement) => this.#statement(statement));
  }

  expression(node: Expression): Expression {
    if (node.type.kind === 'pointer') return this.#encode(nullPointer, this.#pointer(node));
    switch (node.kind) {
      case 'load':
        return this.#load(node.place);
      case 'workItem':
        return this.program.workItems.query(node, this.instance === this.program.pointers.entry);
      case 'distance':
        return this.#distance(node);
      case 'compare':
        if (node.left.type.kind === 'pointer') return this.#compare(node);
        break;
      case 'convert':
        if (node.operand.type.kind === 'pointer') return this.expression(node.operand);
        break;
      case 'call':
        if (node.callee.role !== 'builtin') return this.#call(node);
        break;
    }
    return folded(withValueType(mapExpression(node, this)));
  }

  /** A place in a variable that keeps its own type. */
  place(node: Place): Place {
    if (node.kind === 'variable') return variablePlace(this.#variable(node.variable));
    if (isStep(node)) return withValueType(mapPlace(node, this));
    const { roots, offset } = this.instance.pointer(node.pointer);
    const whole = variablePlace(roots[0]);
    if (offset !== undefined) return this.place(memberAt(whole, offset, node.type) as Place);
    const index = inUnits(this.#within(roots[0], this.#pointer(node.pointer)), node.type.size);
    return indexPlace(this.place(whole), index, node.location);
  }

  #variable(variable: Variable): Variable {
    const { pointers, layout } = this.program;
    if (pointers.isRoot(variable)) return layout.plainVariable(variable) as Variable;
    return cached(this.#variables, variable, () => retyped(variable, valueType(variable.type)));
  }

  #statement(node: Statement): Block {
    switch (node.kind) {
      case 'declare':
        return this.#declare(node.variable, node.value && this.#incoming(node.value));
      case 'assign':
        return this.#store(node.place, this.#incoming(node.value));
      case 'return':
        if (node.value?.type.kind !== 'pointer') break;
        return [{ ...node, value: this.#encode(this.instance.result, this.#pointer(node.value)) }];
      case 'invoke': {
        const pointer = node.result?.type.kind === 'pointer' ? this.instance.callee(node).result : undefined;
        const [result, copy] = node.result ? this.#receive(node.result, pointer) : [undefined, []];
        return [{ ...node, ...this.#callee(node), result }, ...copy];
      }
      case 'atomic': {
        const [result, copy] = node.result ? this.#receive(node.result, undefined) : [undefined, []];
        const operands = {
          value: this.expression(node.value),
          expected: node.expected && this.expression(node.expected),
        };
        return [this.program.accessors.atomic(this.#target(node.place), { ...node, ...operands, result }), ...copy];
      }
      case 'fence':
        return [];
    }
    return [mapStatement(node, this)];
  }

  /** The variable in which a parameter or a result arrives, and how it gets from there to where it is kept. */
  #receive(variable: Variable, sent: Pointer | undefined): [Variable, Block] {
    const kept = this.instance.variable(variable);
    const sameNumber =
      !sent || (isAbsolute(sent) ? isAbsolute(kept) : !isAbsolute(kept) && !isFixed(sent) && sent.unit === kept.unit);
    if (sameNumber && !this.program.pointers.isRoot(variable)) return [this.#variable(variable), []];
    const received = temporary(`${variable.name}_value`, valueType(variable.type));
    return [received, this.#declare(variable, sent ? this.#decode(sent, read(received)) : read(received))];
  }

  #incoming(value: Expression): Incoming {
    return value.type.kind === 'pointer' ? this.#pointer(value) : this.expression(value);
  }

  #declare(variable: Variable, value: Incoming | undefined): Block {
    if (this.program.pointers.isRoot(variable)) return value ? this.#store(variablePlace(variable), value) : [];
    const pointer = variable.type.kind === 'pointer' ? this.instance.variable(variable) : nullPointer;
    if (isFixed(pointer)) return [];
    return [declare(this.#variable(variable), value && ('kind' in value ? value : this.#encode(pointer, value)))];
  }

  #store(place: Place, incoming: Incoming): Block {
    const register = place.type.kind === 'pointer' && this.program.pointers.registerAt(place);
    const pointer = register ? this.instance.variable(register) : nullPointer;
    if (isFixed(pointer)) return [];
    const value = 'kind' in incoming ? incoming : this.#encode(pointer, incoming);
    if (this.#hasOwnType(place)) return [assign(this.place(place), value)];
    return this.program.accessors.store(this.#target(place), value);
  }

  #load(place: Place): Expression {
    if (this.#hasOwnType(place)) return load(this.place(place));
    return this.program.accessors.load(this.#target(place), valueType(place.type));
  }

  #hasOwnType(place: Place): boolean {
    if (place.space !== 'private') return false;
    if (!this.program.pointers.inMemory(place)) return true;
    const { roots } = this.instance.addressOf(rootOf(place));
    return roots.length === 1 && this.program.layout.plainVariable(roots[0]) !== null;
  }

  #target(place: Place): Target {
    const pointer = this.instance.addressOf(place);
    const { roots } = pointer;
    const found = this.#addressOf(place, true);
    const address = roots.length === 1 ? this.#within(roots[0], found) : this.#absolute(found);
    return { roots, address, align: this.program.layout.alignmentOf(place, pointer) };
  }

  #callee(node: Call | Invoke): Pick<Call, 'callee' | 'args'> {
    const instance = this.instance.callee(node);
    const args = node.args.flatMap((arg, i) => {
      const pointer = instance.passed.get(node.callee.parameters[i]);
      if (!pointer) return [this.expression(arg)];
      return isFixed(pointer) ? [] : [this.#encode(pointer, this.#pointer(arg))];
    });
    return { callee: lowerInstance(this.program, instance), args };
  }

  #call(node: Call): Expression {
    return withValueType({ ...node, ...this.#callee(node) });
  }

  #addressOf(place: Place, accessed: boolean): Address {
    if (place.kind === 'variable') return firstByteOf(place.variable);
    if (place.kind === 'deref') return this.#pointer(place.pointer, accessed);
    const start = this.#addressOf(place.base, accessed);
    const base = accessed && place.base.kind === 'deref' ? this.#inAlignedUnits(place.base, start) : start;
    if (place.kind === 'index') return plus(base, this.expression(place.index), place.type.size);
    return plusBytes(base, stepOffset(place));
  }

  /** A struct that is reached by counting bytes is still aligned, which fixes the cell and lane of each field. */
  #inAlignedUnits(whole: Place, address: Address): Address {
    const pointer = this.instance.addressOf(whole);
    if (pointer.roots.length !== 1) return address;
    const [root] = pointer.roots;
    const { layout } = this.program;
    const align = Math.min(declaredAlignment(whole), layout.alignmentOf(whole, pointer), layout.viewAlignment(root));
    const within = this.#within(root, address);
    return grain(within, align) === align ? address : plus(firstByteOf(root), inUnits(within, align), align);
  }

  /** A pointer that is `accessed` is not null, so if it has only one other value it need not be read. */
  #pointer(node: Expression, accessed = false): Address {
    const known = accessed ? this.instance.pointer(node) : undefined;
    if (known?.roots.length === 1 && known.offset !== undefined)
      return plusBytes(firstByteOf(known.roots[0]), known.offset);
    switch (node.kind) {
      case 'address':
        return this.#addressOf(node.place, accessed);
      case 'offset':
        return plus(this.#pointer(node.pointer, accessed), this.expression(node.index), node.type.target.size);
      case 'convert':
        if (node.operand.type.kind === 'pointer') return this.#pointer(node.operand, accessed);
        return plus(nullAddress, this.expression(node.operand), 1);
      case 'load':
        return this.#decode(this.instance.pointer(node), this.#load(node.place));
      case 'call':
        return this.#decode(this.instance.pointer(node), this.#call(node));
      case 'select': {
        const pointer = this.instance.pointer(node);
        const [yes, no] = [node.whenTrue, node.whenFalse].map((arm) => this.#encode(pointer, this.#pointer(arm)));
        return this.#decode(pointer, select(this.expression(node.condition), yes, no));
      }
      default:
        return nullAddress;
    }
  }

  /** The number that stands for an address, wherever `pointer` is what is known of it. */
  #encode(pointer: Pointer, address: Address): Expression {
    if (isAbsolute(pointer)) return inUnsignedUnits(this.#absolute(address), 1);
    return isFixed(pointer) ? zero(scalars.uint) : inUnsignedUnits(address, pointer.unit);
  }

  #decode(pointer: Pointer, number: Expression): Address {
    if (isAbsolute(pointer)) return plus(nullAddress, number, 1);
    const start = firstByteOf(pointer.roots[0]);
    return pointer.offset === undefined ? plus(start, number, pointer.unit) : plusBytes(start, pointer.offset);
  }

  #absolute(address: Address): Address {
    const { root, terms, bytes } = address;
    return root ? plus({ root: undefined, terms, bytes }, this.program.layout.startOf(root), 1) : address;
  }

  #within(root: Variable, address: Address): Address {
    return address.root ? address : plus(address, this.program.layout.startOf(root), -1);
  }

  /** Two pointers counted from the same point. */
  #pair({ left, right }: Compare | Distance): Address[] {
    const pair = [this.#pointer(left), this.#pointer(right)];
    return pair[0].root === pair[1].root ? pair : pair.map((address) => this.#absolute(address));
  }

  #compare(node: Compare): Expression {
    const { operator } = node;
    const other = node.left.kind === 'zero' ? node.right : node.right.kind === 'zero' ? node.left : undefined;
    if (other && !isAbsolute(this.instance.pointer(other)) && (operator === '==' || operator === '!=')) {
      return constant(scalars.bool, Number(operator === '!='));
    }
    const pair = this.#pair(node);
    const unit = pair.reduce((divisor, address) => gcd(grain(address, divisor), address.bytes), 0) || 1;
    const [left, right] = pair.map((address) => {
      // Counts of bytes may need all 32 bits; counts of anything larger leave room for a sign.
      if (unit > 1) return convert(scalars.int, inUnits(address, unit));
      return inUnsignedUnits(plusBytes(address, address.root ? UNDERRUN_BYTES : 0), 1);
    });
    return compare(operator, left, right);
  }

  #distance(node: Distance): Expression {
    const [left, right] = this.#pair(node);
    const difference = minus(left, right);
    const size = (node.left.type as PointerType).target.size;
    const unit = gcd(grain(difference, size), difference.bytes);
    const count = convert(scalars.int, inUnits(difference, unit));
    return unit === size ? count : binary('/', count, constant(scalars.int, size / unit));
  }
}

function lowerInstance(program: Program, instance: Instance): FunctionDefinition {
  return cached(program.functions, instance, () => {
    // Callees go first, so that the recursion is inside one function at a time.
    for (const callee of instance.callees) lowerInstance(program, callee);
    return new FunctionLowering(program, instance).lower();
  });
}

export function lowerKernel(kernel: AnalysedKernel, launch: Specialization): Shader {
  const layout = new Layout(kernel, launch);
  const workItems = new WorkItems(layout, launch);
  const { pointers } = kernel;
  const program = { pointers, layout, workItems, accessors: new Accessors(layout), functions: new Map() };
  const lowered = lowerInstance(program, pointers.entry);
  const body = [...workItems.prologue(), ...lowered.body];
  return {
    entry: { ...lowered, parameters: workItems.parameters, body },
    groupSize: launch.groupSize,
    globals: layout.globals,
    firstFreeAddress: layout.firstFreeAddress,
  };
}
