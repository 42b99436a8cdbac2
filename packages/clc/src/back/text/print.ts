/**
 * The IR as text, for people and for snapshots; nothing reads it back. It looks like C, but every conversion and every
 * pair of parentheses is written out. Variables that share a name are numbered: `i`, `i.2`.
 */
import {
  type Block,
  type Constant,
  type Expression,
  type FunctionDefinition,
  type Loop,
  libraryFile,
  type Module,
  type Place,
  type ScalarName,
  type Statement,
  type StructType,
  type Variable,
} from '../../ir/index.js';
import { globalsOf } from '../../transform/globals.js';
import { functionsOf } from '../../transform/inventory.js';

const SUFFIXES: Partial<Record<ScalarName, string>> = { int: '', uint: 'u', long: 'l', ulong: 'ul', float: 'f' };

function printConstant({ type, value }: Constant): string {
  if (type.family === 'bool') return value ? 'true' : 'false';
  const digits = Object.is(value, -0) ? '-0' : `${value}`;
  const suffix = Number.isFinite(Number(value)) ? SUFFIXES[type.name] : undefined;
  return suffix === undefined ? `${type.name}(${digits})` : digits + suffix;
}

function indent(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

class Printer {
  readonly #names = new Map<Variable | FunctionDefinition, string>();
  #counts = new Map<string, number>();

  global(variable: Variable): string {
    const value = variable.initializer ? ` = ${this.#expression(variable.initializer)}` : '';
    return `${variable.space} ${this.#declaration(variable)}${value}`;
  }

  function(definition: FunctionDefinition): string {
    const { role, parameters, result, pure, body } = definition;
    const name = this.#name(definition);
    // A function's variables may reuse the names of another function's.
    const outside = new Map(this.#counts);
    const list = parameters.map((parameter) => this.#declaration(parameter)).join(', ');
    const head = `${pure ? 'pure ' : ''}${role} ${name}(${list}): ${result.name}`;
    const lines = isInLibrary(definition) ? [head] : [`${head} {`, ...this.#block(body), '}'];
    this.#counts = outside;
    return lines.join('\n');
  }

  #name(subject: Variable | FunctionDefinition): string {
    let name = this.#names.get(subject);
    if (name === undefined) {
      const count = (this.#counts.get(subject.name) ?? 0) + 1;
      name = count === 1 ? subject.name : `${subject.name}.${count}`;
      this.#counts.set(subject.name, count);
      this.#names.set(subject, name);
    }
    return name;
  }

  #declaration(variable: Variable): string {
    return `${this.#name(variable)}: ${variable.type.name}`;
  }

  #block(block: Block): string[] {
    const lines: string[] = [];
    for (const statement of block) for (const line of this.#statement(statement)) lines.push(line);
    return indent(lines);
  }

  #statement(node: Statement): string[] {
    switch (node.kind) {
      case 'if': {
        const first = [`if ${this.#expression(node.condition)} {`, ...this.#block(node.whenTrue)];
        return node.whenFalse.length > 0
          ? [...first, '} else {', ...this.#block(node.whenFalse), '}']
          : [...first, '}'];
      }
      case 'loop':
        return this.#loop(node);
      case 'switch': {
        const head = `switch ${this.#expression(node.selector)} {`;
        const cases = node.cases.flatMap(({ values, isDefault, body }) => [
          `case ${[...values, ...(isDefault ? ['default'] : [])].join(', ')}:`,
          ...this.#block(body),
        ]);
        return [head, ...indent(cases), '}'];
      }
      default:
        return [this.#simpleStatement(node)];
    }
  }

  #loop({ before, body, step, after, unroll }: Loop): string[] {
    const test = (condition: Expression | undefined) => (condition ? ` while ${this.#expression(condition)}` : '');
    return [
      `loop${unroll === undefined ? '' : ` unroll(${unroll})`}${test(before)} {`,
      ...this.#block(body),
      ...(step.length > 0 ? ['} step {', ...this.#block(step)] : []),
      `}${test(after)}`,
    ];
  }

  #simpleStatement(node: Exclude<Statement, { kind: 'if' | 'loop' | 'switch' }>): string {
    const into = (result: Variable | undefined) => (result ? `var ${this.#declaration(result)} = ` : '');
    switch (node.kind) {
      case 'declare':
        return node.value
          ? into(node.variable) + this.#expression(node.value)
          : `var ${this.#declaration(node.variable)}`;
      case 'assign':
        return `${this.#place(node.place)} = ${this.#expression(node.value)}`;
      case 'invoke':
        return `${into(node.result)}invoke ${this.#name(node.callee)}(${this.#list(node.args)})`;
      case 'atomic': {
        const operands = this.#list(node.expected ? [node.expected, node.value] : [node.value]);
        return `${into(node.result)}atomic ${node.operation}(${this.#place(node.place)}, ${operands})`;
      }
      case 'print':
        return `print(${[JSON.stringify(node.format), ...node.args.map((arg) => this.#expression(arg))].join(', ')})`;
      case 'return':
        return node.value ? `return ${this.#expression(node.value)}` : 'return';
      case 'barrier':
      case 'fence':
        return `${node.kind}${node.local ? ' local' : ''}${node.global ? ' global' : ''}`;
      default:
        return node.kind;
    }
  }

  #list(nodes: readonly Expression[]): string {
    return nodes.map((node) => this.#expression(node)).join(', ');
  }

  #expression(node: Expression): string {
    switch (node.kind) {
      case 'constant':
        return printConstant(node);
      case 'zero':
        return `zero<${node.type.name}>`;
      case 'load':
        return this.#place(node.place);
      case 'address':
        return `&${this.#place(node.place)}`;
      case 'offset':
        return `offset(${this.#list([node.pointer, node.index])})`;
      case 'distance':
        return `distance(${this.#list([node.left, node.right])})`;
      case 'space':
        return `space(${this.#expression(node.operand)})`;
      case 'unary':
        return `(${node.operator}${this.#expression(node.operand)})`;
      case 'binary':
      case 'compare':
      case 'logical':
        return `(${this.#expression(node.left)} ${node.operator} ${this.#expression(node.right)})`;
      case 'select':
        return `select(${this.#list([node.condition, node.whenTrue, node.whenFalse])})`;
      case 'convert':
      case 'bitcast':
      case 'splat':
        return `${node.kind}<${node.type.name}>(${this.#expression(node.operand)})`;
      case 'swizzle':
        return `${this.#expression(node.operand)}.s${node.lanes.map((lane) => lane.toString(16)).join('')}`;
      case 'construct':
        return `${node.type.name} {${this.#list(node.parts)}}`;
      case 'call':
        return `${this.#name(node.callee)}(${this.#list(node.args)})`;
      case 'intrinsic':
        return `@${node.name}(${this.#expression(node.operand)})`;
      case 'workItem':
        return `@${node.query}(${node.dimension})`;
    }
  }

  #place(node: Place): string {
    switch (node.kind) {
      case 'variable':
        return this.#name(node.variable);
      case 'deref':
        return `(${node.volatile ? 'volatile ' : ''}*${this.#expression(node.pointer)})`;
      case 'field':
        return `${this.#place(node.base)}.${(node.base.type as StructType).fields[node.field].name}`;
      case 'index':
        return `${this.#place(node.base)}[${this.#expression(node.index)}]`;
      case 'lane':
        return `${this.#place(node.base)}.s${node.lane.toString(16)}`;
    }
  }
}

function isInLibrary({ location }: FunctionDefinition | Variable): boolean {
  return location.file === libraryFile;
}

/** A module's kernels, each after what it needs. Of the built-in library, only the first lines of its functions. */
export function printModule({ kernels }: Module): string {
  const functions = [...new Set(kernels.flatMap(functionsOf))];
  const variables = globalsOf(kernels);
  const printer = new Printer();
  const globals = variables.filter((variable) => !isInLibrary(variable)).map((variable) => printer.global(variable));
  const builtins = functions.filter(isInLibrary).map((definition) => printer.function(definition));
  const own = functions.filter((definition) => !isInLibrary(definition)).map((entry) => printer.function(entry));
  return `${[globals.join('\n'), builtins.join('\n'), ...own].filter(Boolean).join('\n\n')}\n`;
}
