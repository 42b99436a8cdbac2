import { variablePlace } from '../../../../ir/build.js';
import {
  type AddressSpace,
  type AtomicOperation,
  type Call,
  type Expression,
  type Field,
  type FunctionDefinition,
  type Invoke,
  type Place,
  type PointerType,
  rootOf,
  type Statement,
  type Type,
  type Variable,
  type Visitor,
  walkBlock,
  walkExpression,
} from '../../../../ir/index.js';
import { crossesUnion, fieldOf, memberAt, stepOffset } from '../../../../transform/places.js';
import { widestAccess } from '../../abi.js';
import type { Factors } from './factors.js';
import {
  declaredAlignment,
  gcd,
  holdsPointers,
  join,
  mayBePrivate,
  moveBy,
  moveByUnknown,
  nullPointer,
  type Pointer,
  pointerAt,
  spaceOfRoot,
  unassigned,
} from './pointer.js';
import type { StoredPointers } from './stored-pointers.js';

/** One read or write of a root. */
export interface Access {
  readonly place: Place;
  readonly pointer: Pointer;
  readonly kind: 'load' | 'store' | AtomicOperation;
  /** Whether it is private and follows the root's own type, so that a WGSL variable of that type could serve it. */
  readonly regular: boolean;
}

/** What the instances of one kernel share. */
export interface SharedFacts {
  readonly stored: StoredPointers;
  isRoot(variable: Variable): boolean;
  inMemory(place: Place): boolean;
  registerAt(place: Place): Variable | undefined;
  factors(definition: FunctionDefinition): Factors;
  instance(definition: FunctionDefinition, passed: ReadonlyMap<Variable, Pointer>): Instance;
}

/** A pointer that is kept in a variable counts in elements, where its steps allow. */
function inElements(pointer: Pointer, type: Type): Pointer {
  const { roots, nullable, offset, align, packed } = pointer;
  return { roots, nullable, offset, unit: gcd(pointer.unit, (type as PointerType).target.size), align, packed };
}

/** Forgets what would only multiply instances: the exact place in a buffer is of no use to a helper. */
function asArgument(pointer: Pointer, type: Type): Pointer {
  const exact = pointer.offset === 0 || pointer.roots.every(({ space }) => space === 'private');
  return inElements(exact ? pointer : { ...pointer, offset: undefined }, type);
}

/** A generic pointer that is cast to a named space leads only to the roots there. */
function narrowed(pointer: Pointer, from: AddressSpace, to: AddressSpace): Pointer {
  if (from !== 'generic' || to === 'generic') return pointer;
  const roots = pointer.roots.filter((root) => spaceOfRoot(root) === to);
  // The number that stands for it is still an address, as it is for a pointer that may be null.
  return roots.length === pointer.roots.length ? pointer : { ...pointer, roots, nullable: true };
}

function directField(place: Place): Field | undefined {
  return place.kind === 'field' ? fieldOf(place) : undefined;
}

/** A function, for one set of facts about its pointer arguments. */
export class Instance {
  result: Pointer = unassigned;
  accesses: Access[] = [];
  readonly callees = new Set<Instance>();
  /** The variables that this round has relied on, and whether one of them has changed since. */
  readonly #consulted = new Set<Variable>();
  #changed = false;

  constructor(
    private readonly analysis: SharedFacts,
    readonly definition: FunctionDefinition,
    /** What callers pass for each pointer parameter. */
    readonly passed: ReadonlyMap<Variable, Pointer>,
    /** The pointer variables that are not roots themselves. */
    private readonly variables = new Map<Variable, Pointer>(),
  ) {}

  solve(): void {
    const visitor: Visitor = { statement: (node) => this.#visit(node), expression: (node) => this.#observe(node) };
    do {
      this.#changed = false;
      this.accesses = [];
      this.callees.clear();
      this.#consulted.clear();
      for (const parameter of this.definition.parameters) this.#bind(parameter, this.passed.get(parameter));
      walkBlock(this.definition.body, visitor);
    } while (this.#changed);
  }

  /** Learns of the pointers in a table. */
  solveInitializer(initializer: Expression): void {
    if (initializer.type.kind === 'pointer') this.analysis.stored.store(this.pointer(initializer), 'constant');
    walkExpression(initializer, { expression: (node) => this.#observe(node) });
  }

  variable(variable: Variable): Pointer {
    this.#consulted.add(variable);
    return this.variables.get(variable) ?? unassigned;
  }

  /** The value of an expression of pointer type. */
  pointer(node: Expression): Pointer {
    const { space, target } = node.type as PointerType;
    switch (node.kind) {
      case 'address': {
        const packed = declaredAlignment(node.place) < Math.min(target.align, widestAccess);
        return packed ? { ...this.addressOf(node.place), packed } : this.addressOf(node.place);
      }
      case 'offset':
        return this.#advance(this.pointer(node.pointer), node.index, target.size);
      case 'convert':
        return node.operand.type.kind === 'pointer'
          ? narrowed(this.pointer(node.operand), node.operand.type.space, space)
          : this.analysis.stored.fromInteger(space);
      case 'select':
        return join(this.pointer(node.whenTrue), this.pointer(node.whenFalse));
      case 'call':
        return this.callee(node).result;
      case 'load': {
        const register = this.analysis.registerAt(node.place);
        return register ? this.variable(register) : this.analysis.stored.load(space, directField(node.place));
      }
      default:
        return nullPointer;
    }
  }

  addressOf(place: Place): Pointer {
    switch (place.kind) {
      case 'variable':
        return pointerAt(place.variable);
      case 'deref':
        return this.pointer(place.pointer);
      case 'index':
        return this.#advance(this.addressOf(place.base), place.index, place.type.size);
      default:
        return moveBy(this.addressOf(place.base), stepOffset(place));
    }
  }

  callee({ callee, args }: Call | Invoke): Instance {
    const passed = new Map<Variable, Pointer>();
    callee.parameters.forEach((parameter, i) => {
      if (parameter.type.kind === 'pointer') passed.set(parameter, asArgument(this.pointer(args[i]), parameter.type));
    });
    return this.analysis.instance(callee, passed);
  }

  #advance(pointer: Pointer, index: Expression, stride: number): Pointer {
    if (index.kind === 'constant') return moveBy(pointer, (Number(index.value) | 0) * stride);
    return moveByUnknown(pointer, stride, this.analysis.factors(this.definition).of(index));
  }

  #visit(node: Statement): void {
    const pointerIn = (value?: Expression) => (value?.type.kind === 'pointer' ? this.pointer(value) : undefined);
    if (node.kind === 'declare' && node.value) {
      this.#bind(node.variable, pointerIn(node.value));
    } else if (node.kind === 'assign') {
      this.#write(node.place, pointerIn(node.value));
    } else if (node.kind === 'atomic') {
      this.#access(node.place, node.operation);
      if (node.result) this.#bind(node.result, undefined);
    } else if (node.kind === 'invoke') {
      const callee = this.callee(node);
      this.callees.add(callee);
      if (node.result) this.#bind(node.result, node.result.type.kind === 'pointer' ? callee.result : undefined);
    } else if (node.kind === 'return' && node.value?.type.kind === 'pointer') {
      this.result = join(this.result, inElements(this.pointer(node.value), node.value.type));
    }
  }

  #observe(node: Expression): void {
    const { stored } = this.analysis;
    if (node.kind === 'load') {
      this.#access(node.place, 'load');
    } else if (node.kind === 'call' && node.callee.role !== 'builtin') {
      this.callees.add(this.callee(node));
    } else if (node.kind === 'convert' && node.operand.type.kind === 'pointer') {
      const from = node.operand.type;
      if (node.type.kind !== 'pointer') stored.expose(this.pointer(node.operand), from.space);
      const to = node.type.kind === 'pointer' ? node.type.target : node.type;
      if (from.target !== to && (holdsPointers(from.target) || holdsPointers(to))) stored.noteReinterpretation();
    } else if (node.kind === 'construct') {
      const fields = node.type.kind === 'struct' && !node.type.union ? node.type.fields : [];
      node.parts.forEach((part, i) => {
        if (part.type.kind === 'pointer') stored.store(this.pointer(part), part.type.space, fields[i]);
      });
    }
  }

  #bind(variable: Variable, pointer: Pointer | undefined): void {
    if (pointer || this.analysis.isRoot(variable)) this.#write(variablePlace(variable), pointer);
  }

  #write(place: Place, pointer: Pointer | undefined): void {
    this.#access(place, 'store');
    if (!pointer) return;
    const register = this.analysis.registerAt(place);
    if (!register) {
      this.analysis.stored.store(pointer, (place.type as PointerType).space, directField(place));
      return;
    }
    const known = this.variables.get(register) ?? unassigned;
    const joined = join(known, inElements(pointer, place.type));
    this.#changed ||= joined !== known && this.#consulted.has(register);
    this.variables.set(register, joined);
  }

  #access(place: Place, kind: Access['kind']): void {
    if (!this.analysis.inMemory(place)) return;
    const throughUnion = crossesUnion(place);
    if (throughUnion && holdsPointers(place.type)) this.analysis.stored.noteReinterpretation();
    const regular = mayBePrivate(place) && !throughUnion && this.#followsRootType(rootOf(place));
    this.accesses.push({ place, pointer: this.addressOf(place), kind, regular });
  }

  #followsRootType(start: Place): boolean {
    if (start.kind !== 'deref') return true;
    const { roots, offset, unit } = this.pointer(start.pointer);
    if (roots.length !== 1) return false;
    const [root] = roots;
    if (offset !== undefined) return memberAt(variablePlace(root), offset, start.type) !== undefined;
    return root.type.kind === 'array' && root.type.element === start.type && unit % start.type.size === 0;
  }
}
