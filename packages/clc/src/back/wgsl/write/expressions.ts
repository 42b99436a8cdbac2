import { zero } from '../../../ir/build.js';
import {
  type Binary,
  type Call,
  type Compare,
  type Construct,
  type Expression,
  elementOf,
  type FunctionDefinition,
  type IndexPlace,
  type IntrinsicName,
  type Invoke,
  isLong,
  type NumericType,
  type Place,
  type Resource,
  rootOf,
  type Select,
  type StructType,
  scalars,
  type Variable,
  type VectorType,
} from '../../../ir/index.js';
import { groupVote } from '../../../transform/barriers/vote.js';
import { isSplit, partLanes } from '../passes/long-vectors.js';
import type { Storage } from '../passes/shader.js';
import { Arithmetic } from './arithmetic.js';
import { builtin, type Code, call, composite, element, infix, literal, member, prefix } from './code.js';
import type { Support } from './support.js';
import { numericName, type Types } from './types.js';

const INTRINSICS: Readonly<Record<IntrinsicName, string>> = {
  sqrt: 'sqrt',
  fabs: 'abs',
  floor: 'floor',
  ceil: 'ceil',
  trunc: 'trunc',
  rint: 'round',
  clz: 'countLeadingZeros',
  popcount: 'countOneBits',
};

/** What the parts of a module share. */
export interface ModuleContext {
  readonly types: Types;
  readonly support: Support;
  readonly globals: ReadonlyMap<Variable, Storage>;
  /** How each variable met so far is referred to. */
  readonly variables: Map<Variable, Code>;
  readonly functions: ReadonlyMap<FunctionDefinition, string>;
  readonly resources: ReadonlyMap<Resource, Code>;
}

/** Lanes that lie within one WGSL value. */
function lanesOf(vector: Code, type: VectorType, lanes: readonly number[]): Code {
  const size = partLanes(type);
  const part = isSplit(type) ? element(vector, literal(`${Math.floor(lanes[0] / size)}`)) : vector;
  const letters = lanes.reduce((text, lane) => text + 'xyzw'[lane % size], '');
  return size === 1 || letters === 'xyzw' ? part : member(part, letters);
}

export class ExpressionWriter {
  readonly #arithmetic: Arithmetic;

  constructor(private readonly module: ModuleContext) {
    this.#arithmetic = new Arithmetic(module.support);
  }

  write(node: Expression): Code {
    const arithmetic = this.#arithmetic;
    switch (node.kind) {
      case 'constant':
        return arithmetic.constant(node);
      case 'zero':
        return builtin(this.module.types.nameOf(node.type));
      case 'load': {
        const place = this.place(node.place);
        return this.isAtomic(node.place) ? builtin('atomicLoad', prefix('&', place)) : place;
      }
      case 'unary':
        return arithmetic.unary(node.operator, this.write(node.operand), node.type);
      case 'binary':
        return this.#binary(node);
      case 'compare': {
        if (node.type.kind === 'scalar') return this.#compare(node);
        const mask = numericName(node.type);
        return builtin('select', builtin(mask), builtin(mask, literal('-1')), this.#compare(node));
      }
      case 'logical':
        return infix(this.write(node.left), node.operator, this.write(node.right));
      case 'select':
        return builtin('select', this.write(node.whenFalse), this.write(node.whenTrue), this.#condition(node));
      case 'convert':
      case 'bitcast':
        return arithmetic[node.kind](
          this.write(node.operand),
          node.operand.type as NumericType,
          node.type as NumericType,
        );
      case 'splat':
        return composite(numericName(node.type), [this.write(node.operand)]);
      case 'swizzle':
        return lanesOf(this.write(node.operand), node.operand.type as VectorType, node.lanes);
      case 'construct':
        return this.#construct(node);
      case 'call':
        return this.call(node);
      case 'intrinsic':
        if (node.name === 'clz' && node.type.kind === 'scalar') {
          return call(this.module.support.use('leading_zeros'), this.write(node.operand));
        }
        return builtin(INTRINSICS[node.name], arithmetic.atRunTime(this.write(node.operand), node.type));
      default:
        throw new TypeError(`the passes left a node of kind '${node.kind}'`);
    }
  }

  place(node: Place): Code {
    switch (node.kind) {
      case 'variable':
        return this.module.variables.get(node.variable) as Code;
      case 'field':
        return member(
          this.place(node.base),
          this.module.types.struct(node.base.type as StructType).members[node.field],
        );
      case 'index':
        return element(this.place(node.base), this.#index(node));
      case 'lane':
        return lanesOf(this.place(node.base), node.base.type as VectorType, [node.lane]);
      case 'deref':
        throw new TypeError('the passes left a pointer');
    }
  }

  isAtomic(place: Place): boolean {
    if (place.space === 'private') return false;
    const start = rootOf(place);
    const storage = start.kind === 'variable' ? this.module.globals.get(start.variable) : undefined;
    return storage !== undefined && 'atomic' in storage && storage.atomic;
  }

  call({ callee, args: nodes }: Call | Invoke): Code {
    const args = nodes.map((arg) => this.write(arg));
    if (callee.role !== 'builtin') return call(this.module.functions.get(callee) as string, ...args);
    if (callee.resources) {
      return call(
        callee.name,
        ...callee.resources.map((resource) => this.module.resources.get(resource) as Code),
        ...args,
      );
    }
    if (callee.name === groupVote.name) return call(this.module.support.use('any_in_group'), ...args);
    if (args.every((arg) => arg.constant)) args[0] = this.#arithmetic.atRunTime(args[0], nodes[0].type as NumericType);
    return builtin(callee.name, ...args);
  }

  #binary({ operator, left, right, type }: Binary): Code {
    // WGSL spreads a scalar over a vector by itself.
    if (right.kind === 'splat' && left.kind !== 'splat' && elementOf(type) === scalars.float && operator !== '/') {
      return infix(this.#arithmetic.atRunTime(this.write(left), type), operator, this.write(right.operand));
    }
    const [first, second] =
      operator === '*' && isLong(type) && left.kind === 'constant' ? [right, left] : [left, right];
    return this.#arithmetic.binary(operator, this.write(first), this.write(second), second);
  }

  #compare({ operator, left, right }: Compare): Code {
    return this.#arithmetic.compare(operator, this.write(left), this.write(right), left.type as NumericType);
  }

  #condition({ condition }: Select): Code {
    if (condition.kind === 'compare') return this.#compare(condition);
    const code = this.write(condition);
    return condition.type === scalars.bool ? code : infix(code, '<', this.write(zero(condition.type)));
  }

  #index({ base, index }: IndexPlace): Code {
    const isBuffer = base.kind === 'variable' && this.module.globals.get(base.variable)?.kind === 'buffer';
    const length = base.type.kind === 'array' ? base.type.length : 0;
    const inRange = (value: number) => value >= 0 && (isBuffer || value < length);
    if (index.kind === 'constant' && inRange(Number(index.value))) return literal(`${index.value}`);
    return this.#arithmetic.checkedOperand(this.write(index), index, inRange);
  }

  #construct({ type, parts }: Construct): Code {
    const name = this.module.types.nameOf(type);
    const codes = parts.map((part) => this.write(part));
    if (type.kind === 'array' && codes.length > 0) {
      const padding = this.write(zero(type.element));
      while (codes.length < type.length) codes.push(padding);
    }
    return composite(name, codes);
  }
}
