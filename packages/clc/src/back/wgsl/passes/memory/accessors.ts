/**
 * Loads, stores and atomics of any type through any pointer. One that is a single WGSL access is written in place;
 * any other becomes a call of a small function, made once for each memory and type.
 */
import {
  binary,
  bitcast,
  compare,
  fieldPlace,
  indexPlace,
  load,
  read,
  variablePlace,
  zero,
} from '../../../../ir/build.js';
import {
  type ArrayType,
  type Atomic,
  type AtomicOperation,
  type Block,
  type Expression,
  type FunctionDefinition,
  isNumeric,
  type NumericType,
  type Place,
  type Statement,
  scalars,
  type Type,
  type Variable,
  voidType,
} from '../../../../ir/index.js';
import {
  assign,
  cached,
  call,
  construct,
  declare,
  define,
  generated,
  ifStatement,
  invoke,
  loopStatement,
  native,
  returnStatement,
  set,
  temporary,
  uint,
} from '../../../../transform/nodes.js';
import { gcd } from '../pointers/pointer.js';
import { type Address, inUnsignedUnits, nullAddress, plus } from './address.js';
import type { Layout } from './layout.js';
import { advance, isOneAccess, loadNumber, type MemoryPosition, storeNumber, wordAt } from './transfer.js';

/** Where an access goes. With one root the address counts from its start; otherwise it is absolute. */
export interface AccessedAddress {
  readonly roots: readonly Variable[];
  readonly address: Address;
  readonly align: number;
}

/** A load, store or atomic update, as the body of a function. */
interface Operation {
  readonly name: string;
  readonly type: Type;
  readonly operands: readonly string[];
  readonly result: Type;
  body(position: MemoryPosition, operands: readonly Variable[]): Block;
}

export class Accessors {
  readonly #functions = new Map<string, FunctionDefinition>();
  readonly #ids = new Map<object, number>();

  constructor(private readonly layout: Layout) {}

  load(target: AccessedAddress, type: Type): Expression {
    if (target.roots.length === 1) return this.#load(this.#position(target), type);
    const operation = {
      ...this.#loading(type),
      body: (position: MemoryPosition) => [returnStatement(this.#load(position, type))],
    };
    return call(...this.#dispatch(target, operation, []));
  }

  store(target: AccessedAddress, value: Expression): Block {
    if (target.roots.length === 1) return this.#store(this.#position(target), value);
    const body = (position: MemoryPosition, [stored]: readonly Variable[]) => this.#store(position, read(stored));
    return [invoke(...this.#dispatch(target, { ...this.#storing(value.type), body }, [value]))];
  }

  /** The statement's own place is ignored. */
  atomic(accessed: AccessedAddress, node: Atomic): Statement {
    const target = this.#withoutPrivateRoots(accessed);
    const { operation, value, expected, result } = node;
    const operands = expected ? [value, expected] : [value];
    const update: Operation = {
      name: `atomic_${operation}`,
      type: value.type,
      operands: ['value', 'expected'].slice(0, operands.length),
      result: value.type,
      body: (position, variables) => atomicBody(wordAt(position), operation, variables.map(read)),
    };
    if (target.roots.length !== 1) return invoke(...this.#dispatch(target, update, operands), result);
    const position = this.#position(target);
    if (position.memory.cell === value.type && !expected) return { ...node, place: wordAt(position) };
    return invoke(...this.#asFunction(position, update, operands), result);
  }

  /** A generic pointer may also lead to private memory, where OpenCL C has no atomics. */
  #withoutPrivateRoots(target: AccessedAddress): AccessedAddress {
    const roots = target.roots.filter(({ space }) => space !== 'private');
    if (roots.length === target.roots.length) return target;
    const address = roots.length === 1 ? plus(target.address, this.layout.startOf(roots[0]), -1) : target.address;
    return { ...target, roots, address };
  }

  #position({ roots, address, align }: AccessedAddress): MemoryPosition {
    const root = roots[0];
    return { memory: this.layout.memoryOf(root), address: this.layout.inMemory(root, address), align };
  }

  #load(position: MemoryPosition, type: Type): Expression {
    if (isNumeric(type) && (isOneAccess(position, type) || position.address.terms.length === 0))
      return loadNumber(position, type);
    return call(...this.#asFunction(position, this.#loading(type), []));
  }

  #store(position: MemoryPosition, value: Expression): Block {
    if (isNumeric(value.type) && isOneAccess(position, value.type)) return storeNumber(position, value);
    return [invoke(...this.#asFunction(position, this.#storing(value.type), [value]))];
  }

  #loading(type: Type): Operation {
    const body = (position: MemoryPosition): Block => {
      if (type.kind === 'struct') {
        const fields = type.fields.map((field) => this.#load(advance(position, field.offset), field.type));
        return [returnStatement(construct(type, fields))];
      }
      if (type.kind !== 'array') return [returnStatement(loadNumber(position, type as NumericType))];
      const whole = temporary('elements', type);
      const copy = eachElement(position, whole, (from, element) => [assign(element, this.#load(from, element.type))]);
      return [declare(whole), ...copy, returnStatement(read(whole))];
    };
    return { name: 'load', type, operands: [], result: type, body };
  }

  #storing(type: Type): Operation {
    const body = (position: MemoryPosition, [value]: readonly Variable[]): Block => {
      if (type.kind === 'array') return eachElement(position, value, (to, element) => this.#store(to, load(element)));
      if (type.kind !== 'struct') return storeNumber(position, read(value));
      return type.fields.flatMap(({ offset }, i) =>
        this.#store(advance(position, offset), load(fieldPlace(variablePlace(value), i))),
      );
    };
    return { name: 'store', type, operands: ['value'], result: voidType, body };
  }

  #define(operation: Operation, where: readonly Variable[], align: number, body: Parameters<typeof defineOver>[2]) {
    const ids = [operation.type, ...where].map((object) => cached(this.#ids, object, () => this.#ids.size));
    return cached(this.#functions, [operation.name, align, ...ids].join(), () => defineOver(operation, where, body));
  }

  /** The operation on one memory. */
  #asFunction(
    position: MemoryPosition,
    operation: Operation,
    operands: readonly Expression[],
  ): [FunctionDefinition, Expression[]] {
    const { memory } = position;
    const align = Math.min(position.align, memory.cell.size);
    const callee = this.#define(operation, [memory.window?.root ?? memory.variable], align, (at, variables) =>
      operation.body({ memory, address: plus(nullAddress, at, align), align }, variables),
    );
    return [callee, [inUnsignedUnits(position.address, align), ...operands]];
  }

  /** The operation on whichever root holds the address. With no root, the pointer is null and nothing happens. */
  #dispatch(
    target: AccessedAddress,
    operation: Operation,
    operands: readonly Expression[],
  ): [FunctionDefinition, Expression[]] {
    const { roots, align } = target;
    const callee = this.#define(operation, roots, align, (at, variables) => {
      const choices = roots.map((root) => {
        const distance = binary('-', at, this.layout.startOf(root));
        const position = this.#position({ roots: [root], address: plus(nullAddress, distance, 1), align });
        const end = operation.result === voidType ? [returnStatement()] : [];
        return ifStatement(compare('<', distance, this.layout.sizeOf(root)), [
          ...operation.body(position, variables),
          ...end,
        ]);
      });
      return operation.result === voidType ? choices : [...choices, returnStatement(zero(operation.result))];
    });
    return [callee, [inUnsignedUnits(target.address, 1), ...operands]];
  }
}

function defineOver(
  { name, type, operands, result }: Operation,
  where: readonly Variable[],
  body: (at: Expression, operands: readonly Variable[]) => Block,
): FunctionDefinition {
  const at = temporary('at', scalars.uint);
  const variables = operands.map((operand) => temporary(operand, type));
  const title = [name, type.name, ...where.slice(0, 3).map((variable) => variable.name)].join('_');
  return define(title, [at, ...variables], result, body(read(at), variables));
}

function eachElement(
  start: MemoryPosition,
  array: Variable,
  body: (position: MemoryPosition, element: Place) => Block,
): Block {
  const { element, length } = array.type as ArrayType;
  const i = temporary('i', scalars.uint);
  const position = {
    ...start,
    address: plus(start.address, read(i), element.size),
    align: gcd(start.align, element.size),
  };
  const iteration = body(position, indexPlace(variablePlace(array), read(i), generated));
  return [
    declare(i, uint(0)),
    loopStatement(iteration, compare('<', read(i), uint(length)), [set(i, binary('+', read(i), uint(1)))]),
  ];
}

/** Updates a word whose type need not be that of the operands, and returns what it held. */
function atomicBody(place: Place, operation: AtomicOperation, operands: readonly Expression[]): Block {
  const type = operands[0].type as NumericType;
  const toWord = (value: Expression) => bitcast(place.type as NumericType, value);
  const old = temporary('old', place.type);
  const update = { kind: 'atomic', place, result: old, location: generated } as const;
  const finish = returnStatement(bitcast(type, read(old)));
  if (place.type === type || (operation !== 'min' && operation !== 'max')) {
    const [value, expected] = operands.map(toWord);
    return [{ ...update, operation, value, expected }, finish];
  }
  // The memory's own min and max have the other sign.
  const seen = temporary('seen', place.type);
  const value = toWord(call(native(operation, type), [bitcast(type, read(seen)), operands[0]]));
  return [
    loopStatement([
      declare(seen, load(place)),
      { ...update, operation: 'cmpxchg', value, expected: read(seen) },
      ifStatement(compare('==', read(old), read(seen)), [finish]),
    ]),
  ];
}
