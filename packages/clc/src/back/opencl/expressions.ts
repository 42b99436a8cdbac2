/** Expressions and places in OpenCL C. Each is put in brackets, and cast to its type where C would promote it. */
import { SourceError } from '../../diagnostics.js';
import {
  type Binary,
  type Call,
  type Constant,
  type Construct,
  type Convert,
  type Expression,
  elementOf,
  type FunctionDefinition,
  type Invoke,
  integerOf,
  isIntegral,
  isNumeric,
  type Location,
  lanesOf,
  type Opaque,
  type Place,
  SPACE_CODES,
  type StructType,
  scalars,
  type Variable,
  vectorOf,
} from '../../ir/index.js';
import { spaceWord, type Types } from './types.js';

/** What the functions of a program share. */
export interface ProgramContext {
  readonly types: Types;
  /** Whether to keep the driver's optimizer from reshaping the loop around the barrier, on which PoCL 5 then crashes. */
  readonly hidesResume: boolean;
  /** A local variable's name is that of a pointer to it. */
  nameOf(subject: Variable | FunctionDefinition): string;
  /** The local variables that a function reaches. Only a kernel can declare them, so its helpers are passed pointers. */
  localsOf(definition: FunctionDefinition): readonly Variable[];
}

/**
 * Whether a call is left to the driver: that of an image function, or of a function of floats, which is quicker there.
 * Other built-ins may have had a `half` or an event turned into an integer.
 */
export function isDriversOwn({ role, name, parameters, result, body }: FunctionDefinition): boolean {
  const types = [result, ...parameters.map(({ type }) => type)];
  const isPlain = (type: (typeof types)[number]) => isNumeric(type) && elementOf(type).size >= 4 && !isIntegral(type);
  return role === 'builtin' && (body.length === 0 || (!name.startsWith('__') && types.every(isPlain)));
}

/** A sampler is written as the integer that it was made from. */
function isSamplerValue(node: Expression): node is Construct & { readonly type: { readonly opaque: Opaque } } {
  return node.kind === 'construct' && 'opaque' in node.type;
}

function constantText({ type, value }: Constant): string {
  if (type.family !== 'float') {
    return `((${type.name})0x${BigInt.asUintN(type.size * 8, BigInt(value)).toString(16)}${type.size === 8 ? 'ul' : 'u'})`;
  }
  const number = Number(value);
  if (!Number.isFinite(number)) return `((${type.name})${`${number}`.toUpperCase()})`;
  return `(${Object.is(number, -0) ? '-0.0' : number.toExponential()}${type === scalars.double ? '' : 'f'})`;
}

export class ExpressionWriter {
  constructor(
    private readonly program: ProgramContext,
    private readonly location: () => Location,
    /** What to write for some variables in place of their names. */
    private readonly spellings?: ReadonlyMap<Variable, string>,
  ) {}

  write(node: Expression): string {
    if (isSamplerValue(node)) return `(${this.write(node.parts[0])})`;
    const type = this.program.types.nameOf(node.type);
    switch (node.kind) {
      case 'constant':
        return constantText(node);
      case 'zero':
      case 'construct':
        return node.type.kind === 'array' || node.type.kind === 'struct'
          ? `((${type})${this.initializer(node)})`
          : `((${type})(${node.kind === 'zero' ? 0 : this.#list(node.parts)}))`;
      case 'load':
        return this.place(node.place);
      case 'address':
        return `((${type})&${this.place(node.place)})`;
      case 'offset':
        // An index wraps at 32 bits, so a huge `uint` is a step back.
        return `(${this.write(node.pointer)} + (int)${this.write(node.index)})`;
      case 'distance':
        return `((int)(${this.write(node.left)} - ${this.write(node.right)}))`;
      case 'space': {
        const pointer = this.write(node.operand);
        return `(to_global(${pointer}) ? ${SPACE_CODES.global}u : to_local(${pointer}) ? ${SPACE_CODES.local}u : 0u)`;
      }
      case 'unary':
        return `((${type})${node.operator}${this.write(node.operand)})`;
      case 'binary':
        return this.#binary(node);
      case 'compare':
      case 'logical':
        return `(${this.write(node.left)} ${node.operator} ${this.write(node.right)})`;
      case 'select':
        return `((${type})(${this.write(node.condition)} ? ${this.write(node.whenTrue)} : ${this.write(node.whenFalse)}))`;
      case 'convert':
        return this.#convert(node, type);
      case 'bitcast':
        return `as_${type}(${this.write(node.operand)})`;
      case 'splat':
        return `((${type})${this.write(node.operand)})`;
      case 'swizzle':
        return `${this.write(node.operand)}.s${node.lanes.map((lane) => lane.toString(16)).join('')}`;
      case 'call':
        return this.call(node);
      case 'intrinsic':
        return `${node.name}(${this.write(node.operand)})`;
      case 'workItem':
        return `((uint)get_${node.query}(${node.query === 'work_dim' ? '' : node.dimension}))`;
    }
  }

  /** A value as it may follow the `=` of a declaration, that of a constant variable too. */
  initializer(node: Expression): string {
    if (node.type.kind !== 'array' && node.type.kind !== 'struct') return this.write(node);
    if (node.kind === 'zero') return '{}';
    return node.kind === 'construct' && !isSamplerValue(node) ? this.#braces(node) : this.write(node);
  }

  place(node: Place): string {
    switch (node.kind) {
      case 'variable':
        if (node.space === 'local') return `(*${this.program.nameOf(node.variable)})`;
        return this.spellings?.get(node.variable) ?? this.program.nameOf(node.variable);
      case 'deref': {
        const cast = node.volatile
          ? `(${this.program.types.nameOf(node.type)} volatile ${spaceWord(node.space)}*)`
          : '';
        return `(*${cast}${this.write(node.pointer)})`;
      }
      case 'field':
        return `${this.place(node.base)}.field${node.field}`;
      case 'index':
        return `${this.place(node.base)}.elements[${this.write(node.index)}]`;
      case 'lane':
        return `${this.place(node.base)}.s${node.lane.toString(16)}`;
    }
  }

  call({ callee, args }: Call | Invoke): string {
    if (isDriversOwn(callee)) return `${callee.name}(${this.#list(args)})`;
    const locals = this.program.localsOf(callee).map((variable) => this.program.nameOf(variable));
    return `${this.program.nameOf(callee)}(${[...args.map((arg) => this.write(arg)), ...locals].join(', ')})`;
  }

  #list(nodes: readonly Expression[]): string {
    return nodes.map((node) => this.write(node)).join(', ');
  }

  #braces({ type, parts }: Construct): string {
    const values = parts.map((part) => this.initializer(part));
    if (type.kind === 'array') return `{{${values.join(', ')}}}`;
    const { union, fields } = type as StructType;
    const fieldOf = (index: number) => (union ? fields.findIndex((field) => field.type === parts[0].type) : index);
    return `{${values.map((value, index) => `.field${fieldOf(index)} = ${value}`).join(', ')}}`;
  }

  /** The IR's integers wrap, as only unsigned ones of 32 bits or more do in C. */
  #binary({ type, operator, left, right }: Binary): string {
    const [a, b] = [this.write(left), this.write(right)];
    if (!isIntegral(type) || !['+', '-', '*', '<<'].includes(operator))
      return `((${type.name})(${a} ${operator} ${b}))`;
    const { size } = elementOf(type);
    if (type.kind === 'scalar') {
      const wide = size === 8 ? 'ulong' : 'uint';
      return `((${type.name})((${wide})${a} ${operator} (${wide})${b}))`;
    }
    const unsigned = vectorOf(integerOf(size, 'unsigned'), lanesOf(type)).name;
    return `as_${type.name}(as_${unsigned}(${a}) ${operator} as_${unsigned}(${b}))`;
  }

  #convert({ type, operand }: Convert, name: string): string {
    const value = this.write(operand);
    if (type.kind === 'vector') return `convert_${name}(${value})`;
    if (type.kind !== 'pointer') return `((${name})${operand.type.kind === 'pointer' ? '(size_t)' : ''}${value})`;
    if (operand.type.kind === 'pointer' && (operand.type.space === 'constant') === (type.space === 'constant')) {
      return `((${name})${value})`;
    }
    const what = operand.type.kind === 'pointer' ? 'a program-scope global variable' : 'a pointer made from an integer';
    throw new SourceError(this.location(), `${what} cannot be used in a program whose sub-groups this driver lacks`);
  }
}
