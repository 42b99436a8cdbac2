/**
 * Replaces pointers by numbers, and roots by WGSL variables. Each instance of a function becomes a function.
 * `pointers/pointer.ts` says what a root is, and `pointers/instance.ts` what an instance is.
 */

import { binary, convert, indexPlace, load, read, variablePlace, zero } from '../../../ir/build.js';
import {
  type Block,
  type Call,
  type Expression,
  type FunctionDefinition,
  type Invoke,
  type Mapper,
  mapExpression,
  mapPlace,
  mapStatement,
  type Place,
  rootOf,
  type Statement,
  scalars,
  type Variable,
} from '../../../ir/index.js';
import { assign, cached, declare, expand, retyped, temporary } from '../../../transform/nodes.js';
import { isStep, memberAt } from '../../../transform/places.js';
import { PointerLowering, type ValueLowering } from './lower-pointers.js';
import { Accessors } from './memory/accessors.js';
import { type Address, inUnits } from './memory/address.js';
import { type AnalysedKernel, Layout } from './memory/layout.js';
import { valueType } from './memory/value-types.js';
import type { PointerAnalysis } from './pointers/analysis.js';
import type { Instance } from './pointers/instance.js';
import { isAbsolute, isFixed, mayBePrivate, nullPointer, type Pointer } from './pointers/pointer.js';
import type { Shader, Specialization } from './shader.js';
import { WorkItems } from './work-items.js';

interface Program {
  readonly pointers: PointerAnalysis;
  readonly layout: Layout;
  readonly accessors: Accessors;
  readonly workItems: WorkItems;
  readonly functions: Map<Instance, FunctionDefinition>;
}

/** A value on its way into a variable. A pointer stays an address until the variable's encoding of it is known. */
type StoredValue = Expression | Address;

function withValueType<Node extends Expression | Place>(node: Node): Node {
  const type = valueType(node.type);
  return type === node.type ? node : { ...node, type };
}

class FunctionLowering implements Mapper, ValueLowering {
  readonly #addresses: PointerLowering;
  readonly #variables = new Map<Variable, Variable>();

  constructor(
    private readonly program: Program,
    private readonly instance: Instance,
  ) {
    this.#addresses = new PointerLowering(program.layout, instance, this);
  }

  lower(): FunctionDefinition {
    const { definition, passed } = this.instance;
    const parameters: Variable[] = [];
    const prologue = definition.parameters.flatMap((parameter) => {
      const pointer = passed.get(parameter);
      if (pointer && isFixed(pointer))
        return this.#declare(parameter, this.#addresses.decode(pointer, zero(scalars.uint)));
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
    if (node.type.kind === 'pointer') return this.#addresses.encode(nullPointer, this.#addresses.addressIn(node));
    switch (node.kind) {
      case 'load':
        return this.load(node.place);
      case 'workItem':
        return this.program.workItems.query(node, this.instance === this.program.pointers.entry);
      case 'distance':
        return this.#addresses.distance(node);
      case 'space':
        return this.#addresses.spaceOf(node.operand);
      case 'compare':
        if (node.left.type.kind === 'pointer') return this.#addresses.compare(node);
        break;
      // The group size and fixed pointers have become constants, which may make more.
      case 'binary':
        return binary(node.operator, this.expression(node.left), this.expression(node.right));
      case 'convert': {
        const operand = this.expression(node.operand);
        return node.operand.type.kind === 'pointer' ? operand : convert(node.type, operand);
      }
      case 'call':
        if (node.callee.role !== 'builtin') return this.call(node);
        break;
    }
    return withValueType(mapExpression(node, this));
  }

  /** A place in a variable that keeps its own type. */
  place(node: Place): Place {
    if (node.kind === 'variable') return variablePlace(this.#variable(node.variable));
    if (isStep(node)) return withValueType(mapPlace(node, this));
    const { roots, offset } = this.instance.pointer(node.pointer);
    const whole = variablePlace(roots[0]);
    if (offset !== undefined) return this.place(memberAt(whole, offset, node.type) as Place);
    const index = inUnits(this.#addresses.within(roots[0], this.#addresses.addressIn(node.pointer)), node.type.size);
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
        return this.#declare(node.variable, node.value && this.#storedValue(node.value));
      case 'assign':
        return this.#store(node.place, this.#storedValue(node.value));
      case 'return':
        if (node.value?.type.kind !== 'pointer') break;
        return [
          { ...node, value: this.#addresses.encode(this.instance.result, this.#addresses.addressIn(node.value)) },
        ];
      case 'invoke': {
        if (node.callee.role === 'builtin' && node.callee.name === 'subgroupSize') {
          const size = this.program.workItems.subGroupSize(this.instance === this.program.pointers.entry);
          return node.result ? this.#declare(node.result, size) : [];
        }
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
        return [
          this.program.accessors.atomic(this.#addresses.accessed(node.place), { ...node, ...operands, result }),
          ...copy,
        ];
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
    return [received, this.#declare(variable, sent ? this.#addresses.decode(sent, read(received)) : read(received))];
  }

  #storedValue(value: Expression): StoredValue {
    return value.type.kind === 'pointer' ? this.#addresses.addressIn(value) : this.expression(value);
  }

  #declare(variable: Variable, value: StoredValue | undefined): Block {
    if (this.program.pointers.isRoot(variable)) return value ? this.#store(variablePlace(variable), value) : [];
    const pointer = variable.type.kind === 'pointer' ? this.instance.variable(variable) : nullPointer;
    if (isFixed(pointer)) return [];
    return [
      declare(this.#variable(variable), value && ('kind' in value ? value : this.#addresses.encode(pointer, value))),
    ];
  }

  #store(place: Place, incoming: StoredValue): Block {
    const register = place.type.kind === 'pointer' && this.program.pointers.registerAt(place);
    const pointer = register ? this.instance.variable(register) : nullPointer;
    if (isFixed(pointer)) return [];
    const value = 'kind' in incoming ? incoming : this.#addresses.encode(pointer, incoming);
    if (this.#hasOwnType(place)) return [assign(this.place(place), value)];
    return this.program.accessors.store(this.#addresses.accessed(place), value);
  }

  load(place: Place): Expression {
    if (this.#hasOwnType(place)) return load(this.place(place));
    return this.program.accessors.load(this.#addresses.accessed(place), valueType(place.type));
  }

  #hasOwnType(place: Place): boolean {
    if (!mayBePrivate(place)) return false;
    if (!this.program.pointers.inMemory(place)) return true;
    const { roots } = this.instance.addressOf(rootOf(place));
    return roots.length === 1 && this.program.layout.plainVariable(roots[0]) !== null;
  }

  #callee(node: Call | Invoke): Pick<Call, 'callee' | 'args'> {
    const instance = this.instance.callee(node);
    const args: Expression[] = [];
    node.args.forEach((arg, i) => {
      const pointer = instance.passed.get(node.callee.parameters[i]);
      if (!pointer) args.push(this.expression(arg));
      else if (!isFixed(pointer)) args.push(this.#addresses.encode(pointer, this.#addresses.addressIn(arg)));
    });
    return { callee: lowerInstance(this.program, instance), args };
  }

  call(node: Call): Expression {
    return withValueType({ ...node, ...this.#callee(node) });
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
    resources: kernel.resources,
    firstFreeAddress: layout.firstFreeAddress,
  };
}
