/** Functions and their statements. */
import { SourceError } from '../../../diagnostics.js';
import { constantLanes } from '../../../ir/build.js';
import {
  type Assign,
  type Atomic,
  type AtomicOperation,
  type Binary,
  type Block,
  completes,
  type Declare,
  type Expression,
  elementOf,
  type FunctionDefinition,
  type If,
  type Location,
  type Loop,
  libraryFile,
  reaches,
  runsThrough,
  type Statement,
  type Switch,
  scalars,
  type Variable,
  voidType,
} from '../../../ir/index.js';
import { type Inventory, inventoryOf } from '../../../transform/inventory.js';
import { hasReadWriteTexture } from '../passes/shader.js';
import { alias, name } from './code.js';
import { ExpressionWriter, type ModuleContext } from './expressions.js';
import { Names } from './names.js';

/** WGSL allows 127 levels, and counts a statement and its block as two. */
const MAX_NESTING = 60;
const MAX_PARAMETERS = 255;

const ATOMICS: Readonly<Record<Exclude<AtomicOperation, 'cmpxchg'>, string>> = {
  add: 'atomicAdd',
  sub: 'atomicSub',
  min: 'atomicMin',
  max: 'atomicMax',
  and: 'atomicAnd',
  or: 'atomicOr',
  xor: 'atomicXor',
  xchg: 'atomicExchange',
};

/** Whether an assignment of this value may be written as a compound one, such as `+=`. */
function isPlainUpdate(value: Expression): value is Binary {
  if (value.kind !== 'binary' || value.left.kind !== 'load') return false;
  return elementOf(value.type).size === 4 && '+-*&|^'.includes(value.operator);
}

export class FunctionWriter {
  readonly #expressions: ExpressionWriter;
  readonly #inventory: Inventory;
  readonly #lines: string[] = [];
  #names: Names;
  #indent = '  ';
  #nesting = 0;
  /** The latest place in the user's files. */
  #location: Location;

  constructor(
    private readonly module: ModuleContext,
    private readonly definition: FunctionDefinition,
    outer: Names,
  ) {
    this.#expressions = new ExpressionWriter(module);
    this.#names = new Names(outer);
    this.#location = definition.location;
    this.#inventory = inventoryOf(definition);
  }

  /** `attributeOf` gives what goes before a parameter. */
  write(attributeOf: (parameter: Variable) => string = () => ''): string {
    const { parameters, result, body, location } = this.definition;
    const { types, functions } = this.module;
    if (parameters.length > MAX_PARAMETERS) {
      throw new SourceError(location, `a function may have at most ${MAX_PARAMETERS} parameters on WebGPU`);
    }
    const list = parameters.map((parameter) => {
      // Parameters cannot be assigned to.
      const assigned = this.#inventory.assigned.has(parameter);
      const received = assigned ? this.#names.claim(`${parameter.name}_in`) : this.#introduce(parameter);
      if (assigned) this.#line(`var ${this.#introduce(parameter)} = ${received};`);
      return `${attributeOf(parameter)}${received}: ${types.nameOf(parameter.type)}`;
    });
    this.#statements(body);
    const returned = result === voidType ? '' : types.nameOf(result);
    if (returned && runsThrough(body)) this.#line(`return ${returned}();`);
    const head = `fn ${functions.get(this.definition)}(${list.join(', ')})${returned && ` -> ${returned}`} {`;
    return [head, ...this.#lines, '}'].join('\n');
  }

  #line(text: string): void {
    this.#lines.push(this.#indent + text);
  }

  #text(node: Expression): string {
    return this.#expressions.write(node).text;
  }

  #introduce(variable: Variable): string {
    const claimed = this.#names.claim(variable.name);
    this.module.variables.set(variable, name(claimed));
    return claimed;
  }

  /** Writes `head {` and a scope's worth of lines; the caller closes the brace. */
  #open(head: string, contents: () => void): void {
    if (++this.#nesting > MAX_NESTING) {
      throw new SourceError(this.#location, `statements nest too deeply here: WebGPU allows ${MAX_NESTING} levels`);
    }
    const names = this.#names;
    const indent = this.#indent;
    this.#line(`${head} {`);
    this.#names = new Names(names);
    this.#indent += '  ';
    contents();
    this.#names = names;
    this.#indent = indent;
    this.#nesting--;
  }

  #braces(head: string, contents: () => void): void {
    this.#open(head, contents);
    this.#line('}');
  }

  #statements(block: Block): void {
    for (let i = 0; i < block.length; i++) {
      const node = block[i];
      const next = i + 1 < block.length ? block[i + 1] : undefined;
      if (node.location.file !== libraryFile) this.#location = node.location;
      if (node.kind === 'declare' && next?.kind === 'loop' && this.#isCounter(node.variable, next)) {
        this.#loop(next, node);
        i++;
      } else {
        this.#statement(node);
        if (!completes(node)) return;
      }
    }
  }

  #statement(node: Statement): void {
    switch (node.kind) {
      case 'declare':
        this.#line(`${this.#declaration(node)};`);
        break;
      case 'assign':
        this.#line(`${this.#assignment(node)};`);
        break;
      case 'invoke':
        this.#keep(this.#expressions.call(node).text, node.result);
        break;
      case 'atomic':
        this.#atomic(node);
        break;
      case 'if':
        this.#if(node, 'if');
        break;
      case 'loop':
        this.#loop(node);
        break;
      case 'switch':
        this.#switch(node);
        break;
      case 'return':
        this.#line(node.value ? `return ${this.#text(node.value)};` : 'return;');
        break;
      case 'barrier':
        if (node.global) this.#line('storageBarrier();');
        if (node.global && hasReadWriteTexture(this.module.resources.keys())) this.#line('textureBarrier();');
        if (node.local || !node.global) this.#line('workgroupBarrier();');
        break;
      default:
        this.#line(`${node.kind};`);
    }
  }

  /** An array is a `var` even if it never changes, since indexing a value copies it. */
  #keyword(variable: Variable): string {
    return this.#inventory.assigned.has(variable) || variable.type.kind === 'array' ? 'var' : 'let';
  }

  #declaration({ variable, value }: Declare): string {
    if (!value || value.kind === 'zero')
      return `var ${this.#introduce(variable)}: ${this.module.types.nameOf(variable.type)}`;
    const code = this.#expressions.write(value);
    const keyword = this.#keyword(variable);
    const claimed = this.#introduce(variable);
    if (keyword === 'let') this.module.variables.set(variable, alias(claimed, code, constantLanes(value)));
    return `${keyword} ${claimed} = ${code.text}`;
  }

  #assignment({ place, value }: Assign): string {
    const target = this.#expressions.place(place).text;
    if (this.#expressions.isAtomic(place)) return `atomicStore(&${target}, ${this.#text(value)})`;
    if (!isPlainUpdate(value) || this.#text(value.left) !== target) return `${target} = ${this.#text(value)}`;
    const { operator } = value;
    const operand = this.#text(value.right);
    const isStep = '+-'.includes(operator) && /^1u?$/.test(operand);
    return isStep ? `${target}${operator}${operator}` : `${target} ${operator}= ${operand}`;
  }

  #keep(text: string, result: Variable | undefined): void {
    this.#line(result ? `${this.#keyword(result)} ${this.#introduce(result)} = ${text};` : `${text};`);
  }

  #atomic({ operation, place, value, expected, result }: Atomic): void {
    const target = `&${this.#expressions.place(place).text}`;
    if (operation !== 'cmpxchg') {
      this.#keep(`${ATOMICS[operation]}(${target}, ${this.#text(value)})`, result);
      return;
    }
    // WGSL's exchange may fail although the values are equal.
    const wanted = this.#text(expected as Expression);
    const attempt = `atomicCompareExchangeWeak(${target}, ${wanted}, ${this.#text(value)})`;
    const outcome = this.#names.claim('outcome');
    this.#line(`var ${outcome} = ${attempt};`);
    this.#braces(`while !${outcome}.exchanged && ${outcome}.old_value == ${wanted}`, () =>
      this.#line(`${outcome} = ${attempt};`),
    );
    if (result) this.#keep(`${outcome}.old_value`, result);
  }

  #if({ condition, whenTrue, whenFalse }: If, keyword: string): void {
    this.#open(`${keyword} ${this.#text(condition)}`, () => this.#statements(whenTrue));
    const [first] = whenFalse;
    if (whenFalse.length === 1 && first.kind === 'if') {
      this.#nesting++;
      this.#if(first, '} else if');
      this.#nesting--;
      return;
    }
    if (first) this.#open('} else', () => this.#statements(whenFalse));
    this.#line('}');
  }

  #switch({ selector, cases }: Switch): void {
    const suffix = selector.type === scalars.uint ? 'u' : '';
    this.#braces(`switch ${this.#text(selector)}`, () => {
      for (const { values, isDefault, body } of cases) {
        const head = isDefault ? 'default:' : `case ${values.map((value) => value + suffix).join(', ')}:`;
        this.#braces(head, () => this.#statements(body));
      }
    });
  }

  #fitsFor({ before, step, after }: Loop): boolean {
    return before !== undefined && !after && step.length === 1 && step[0].kind === 'assign';
  }

  /** Compilers know a `for` that declares its own counter to be finite, and leave out their guard against hangs. */
  #isCounter(variable: Variable, loop: Loop): boolean {
    const inventory = this.#inventory;
    return this.#fitsFor(loop) && inventory.assigned.has(variable) && !inventory.isUsedAfter(variable, loop);
  }

  #loop(loop: Loop, counter?: Declare): void {
    const { before, body, step, after } = loop;
    if (before && this.#fitsFor(loop)) {
      const names = this.#names;
      this.#names = new Names(names);
      const start = counter ? this.#declaration(counter) : '';
      this.#braces(`for (${start}; ${this.#text(before)}; ${this.#assignment(step[0] as Assign)})`, () =>
        this.#statements(body),
      );
      this.#names = names;
    } else if ((step.length === 0 && !after) || !(runsThrough(body) || reaches(body, 'continue'))) {
      // WGSL refuses a `loop` that nothing leaves.
      this.#braces(before ? `while ${this.#text(before)}` : reaches(body, 'break') ? 'loop' : 'while true', () =>
        this.#statements(body),
      );
    } else {
      this.#braces('loop', () => {
        if (before || !after) this.#braces(`if !(${before ? this.#text(before) : 'true'})`, () => this.#line('break;'));
        this.#statements(body);
        this.#braces('continuing', () => {
          this.#statements(step);
          if (after) this.#line(`break if !(${this.#text(after)});`);
        });
      });
    }
  }
}
