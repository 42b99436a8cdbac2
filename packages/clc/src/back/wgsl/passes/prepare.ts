/** The first pass: leaves a kernel without parameters, `printf`, union literals or built-ins that WGSL has. */
import { address, convert, fieldPlace, load, read, variablePlace, zero } from '../../../ir/build.js';
import {
  type Block,
  type Call,
  type Expression,
  elementOf,
  type FunctionDefinition,
  isNumeric,
  type MathOptions,
  mapExpression,
  type NumericType,
  type Print,
  type ScalarName,
  type Statement,
  type StructType,
  type Type,
  type ValidKernel,
  type Variable,
} from '../../../ir/index.js';
import { loadPart } from '../../../parts/load.js';
import { assign, cached, call, declare, define, returnStatement, temporary } from '../../../transform/nodes.js';
import { Rewriter } from '../../../transform/rewriter.js';
import { isGroupNative } from '../../../transform/summary.js';
import type { Instruction } from '../instructions.js';
import { exactConversion, nativeForm, type Precision } from './natives.js';
import { printfBuffer } from './shader.js';
import { vectorPlace } from './vector-access.js';

/** What a kernel's parameter refers to, as a variable outside all functions. */
export interface KernelInput {
  readonly kind: 'value' | 'buffer' | 'local';
  readonly variable: Variable;
}

export interface PreparedKernel {
  readonly entry: FunctionDefinition;
  /** The entry without the declarations of its parameters. It has the same calls and effects, and often an inventory. */
  readonly code: FunctionDefinition;
  /** By parameter position, with the buffer for `printf` last whether or not the kernel prints. */
  readonly inputs: readonly KernelInput[];
}

function inputFor({ name, type, location }: Variable): KernelInput {
  if (type.kind !== 'pointer') return { kind: 'value', variable: { name, type, space: 'constant', location } };
  const local = type.space === 'local';
  const variable: Variable = { name, type: type.target, space: local ? 'local' : 'constant', location };
  return { kind: local ? 'local' : 'buffer', variable };
}

function isOf({ type }: Expression, element: ScalarName): boolean {
  return isNumeric(type) && elementOf(type).name === element;
}

function unionConstructor(type: StructType, part: Type): FunctionDefinition {
  const value = temporary('value', part);
  const whole = temporary(`new_${type.name}`, type);
  const field = type.fields.findIndex((candidate) => candidate.type === part);
  return define(`make_${type.name}`, [value], type, [
    declare(whole, zero(type)),
    assign(fieldPlace(variablePlace(whole), field), read(value)),
    returnStatement(read(whole)),
  ]);
}

/** Prepares the kernels of one module, which share their helpers. */
export class Preparer extends Rewriter {
  /** Each kind of `printf` met so far. A record names one by its position, counted from 1. */
  readonly prints: Print[] = [];
  /** The trusted instructions that have been used so far. */
  readonly assumed = new Set<Instruction>();
  readonly #precision: Precision;
  readonly #printNumbers = new Map<string, number>();

  constructor(math: MathOptions, trusted: readonly Instruction[], fusesHalves = false) {
    super();
    const trusts = (instruction: Instruction): boolean => {
      if (trusted.includes(instruction)) this.assumed.add(instruction);
      return trusted.includes(instruction);
    };
    this.#precision = { ...math, trusts, fusesHalves };
  }

  /** `nulls` are the positions of the parameters that are null pointers. */
  kernel(kernel: ValidKernel, nulls: readonly number[] = []): PreparedKernel {
    const inputs = kernel.parameters.map(inputFor);
    const prologue = kernel.parameters.map((parameter, i) => {
      const place = variablePlace(inputs[i].variable);
      const { type } = parameter;
      if (nulls.includes(i)) return declare(parameter, zero(type));
      return declare(parameter, type.kind === 'pointer' ? convert(type, address(place)) : load(place));
    });
    const code = this.definition(kernel);
    return {
      entry: { ...kernel, parameters: [], body: [...prologue, ...code.body] },
      code,
      inputs: [...inputs, { kind: 'buffer', variable: printfBuffer }],
    };
  }

  protected override rewrite(original: FunctionDefinition): FunctionDefinition {
    // From here on a built-in is WGSL's own; the library's functions are helpers like any other.
    if (original.role !== 'builtin' || original.resources || isGroupNative(original.name))
      return super.rewrite(original);
    const operand = original.parameters.find(({ type }) => type.kind !== 'pointer');
    const name = operand ? `${original.name}_${operand.type.name}` : original.name;
    return { ...super.rewrite(original), name, role: 'helper' };
  }

  override statement(node: Statement): Block {
    if (node.kind === 'print') return this.block(loadPart('wgsl-rare').recordPrint(node, this.#numberOf(node)));
    const place = node.kind === 'invoke' && node.callee.result.kind === 'void' && vectorPlace(node);
    return super.statement(place ? assign(place, node.args[0]) : node);
  }

  /** A kernel that is prepared again for other images must print under the numbers that its build listed. */
  #numberOf(print: Print): number {
    const key = `${print.args.map(({ type }) => type.name)}:${print.format}`;
    return cached(this.#printNumbers, key, () => this.prints.push(print));
  }

  override expression(node: Expression): Expression {
    if (node.kind === 'load' && node.place.kind === 'variable') return node;
    if (node.kind === 'construct' && node.type.kind === 'struct' && node.type.union) {
      return super.expression(call(unionConstructor(node.type, node.parts[0].type), node.parts));
    }
    if (
      node.kind === 'convert' &&
      isOf(node, 'float') &&
      isOf(node.operand, 'uint') &&
      !this.#precision.trusts('uint-to-float')
    ) {
      return call(exactConversion(node.type as NumericType), [this.expression(node.operand)]);
    }
    if (node.kind !== 'call') return super.expression(node);
    const place = vectorPlace(node);
    if (place) return load(this.place(place));
    const mapped = mapExpression(node, this) as Call;
    return nativeForm(mapped, this.#precision) ?? this.relink(mapped);
  }
}
