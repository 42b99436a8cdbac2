/**
 * Functions in OpenCL C.
 *
 * Sub-groups put many barriers under conditions, which PoCL takes exponential time to compile, and then compiles wrongly.
 * So a function with barriers is **resumable**: at a barrier it notes its place and returns true, and its next call goes
 * on from there. It keeps its variables in a **frame**, which holds those of its callees too. The kernel calls it in a
 * loop around the program's only barrier.
 */
import { quote } from '../../front/lexer/token.js';
import { zero } from '../../ir/build.js';
import {
  type Atomic,
  type Block,
  type Expression,
  type FunctionDefinition,
  type Invoke,
  type Location,
  type Loop,
  libraryFile,
  type Statement,
  type Variable,
  voidType,
} from '../../ir/index.js';
import { summarize } from '../../transform/summary.js';
import { ExpressionWriter, type ProgramContext } from './expressions.js';

export function isResumable(definition: FunctionDefinition): boolean {
  return summarize(definition).hasBarrier;
}

/** An image or a sampler cannot be in a frame, so it is passed with each call. */
function isInFrame(definition: FunctionDefinition, { type }: Variable): boolean {
  return isResumable(definition) && !('opaque' in type);
}

/** The statements that start a call of a resumable function in `frame`, and the expression that runs it for a while. */
export function resumableCall(
  program: ProgramContext,
  callee: FunctionDefinition,
  args: readonly string[],
  frame: string,
) {
  const settings = [`${frame}.resume = 0;`];
  const passed = [`&${frame}`];
  for (const [index, parameter] of callee.parameters.entries()) {
    if (isInFrame(callee, parameter)) settings.push(`${frame}.${program.nameOf(parameter)} = ${args[index]};`);
    else passed.push(args[index]);
  }
  const locals = program.localsOf(callee).map((variable) => program.nameOf(variable));
  return { start: settings.join('\n'), run: `${program.nameOf(callee)}(${[...passed, ...locals].join(', ')})` };
}

export class FunctionWriter {
  readonly #expressions: ExpressionWriter;
  /** How the variables that have no declaration of their own are written. */
  readonly #spellings = new Map<Variable, string>();
  readonly #members = new Set<string>();
  readonly #calleeFrames = new Set<string>();
  /** The label before the step of each loop that the current statement is in. */
  readonly #steps: string[] = [];
  #loopCount = 0;
  #resumeCount = 0;
  #location: Location;

  constructor(
    private readonly program: ProgramContext,
    private readonly definition: FunctionDefinition,
  ) {
    this.#location = definition.location;
    this.#expressions = new ExpressionWriter(program, () => this.#location, this.#spellings);
  }

  write(): string {
    const { program, definition } = this;
    const name = program.nameOf(definition);
    const result = program.types.nameOf(definition.result);
    const parameters = [
      ...definition.parameters.flatMap((parameter) => (this.#addToFrame(parameter) ? [] : this.#declarator(parameter))),
      ...program
        .localsOf(definition)
        .map((local) => `${program.types.nameOf(local.type)} __local *${program.nameOf(local)}`),
    ];
    const body = this.#statements(definition.body);
    if (!isResumable(definition)) return `static ${result} ${name}(${parameters.join(', ') || 'void'}) {\n${body}}`;

    const members = [`${program.hidesResume ? 'volatile ' : ''}uint resume;`, ...this.#members];
    if (definition.result !== voidType) members.push(`${result} result;`);
    if (this.#calleeFrames.size > 0) members.push(`union { ${[...this.#calleeFrames].join(' ')} } calls;`);
    const jumps = Array.from({ length: this.#resumeCount }, (_, i) => `case ${i + 1}: goto kp_resume${i + 1};`);
    return `struct ${name}_frame { ${members.join(' ')} };
static bool ${name}(${[`struct ${name}_frame __private *kp_frame`, ...parameters].join(', ')}) {
switch (kp_frame->resume) { ${jumps.join(' ')} }
${body}return false;
}`;
  }

  #declarator(variable: Variable): string {
    const aligned = variable.align ? ` __attribute__((aligned(${variable.align})))` : '';
    return `${this.program.types.nameOf(variable.type)} ${this.program.nameOf(variable)}${aligned}`;
  }

  #addToFrame(variable: Variable): boolean {
    if (!isInFrame(this.definition, variable)) return false;
    this.#members.add(`${this.#declarator(variable)};`);
    this.#spellings.set(variable, `kp_frame->${this.program.nameOf(variable)}`);
    return true;
  }

  #declare(variable: Variable, value: string | undefined): string {
    if (this.#addToFrame(variable)) return value ? `${this.#spellings.get(variable)} = ${value};` : '';
    if (!value || !('opaque' in variable.type)) return `${this.#declarator(variable)}${value ? ` = ${value}` : ''};`;
    // A sampler never changes.
    this.#spellings.set(variable, value);
    return '';
  }

  #keep(call: string, result: Variable | undefined): string {
    return result ? this.#declare(result, call) : `${call};`;
  }

  #block(block: Block): string {
    return `{\n${this.#statements(block)}}`;
  }

  #statements(block: Block): string {
    return block.map((node) => `${this.#statement(node)}\n`).join('');
  }

  #statement(node: Statement): string {
    const expressions = this.#expressions;
    if (node.location.file !== libraryFile) this.#location = node.location;
    switch (node.kind) {
      case 'declare': {
        // Waiting items pass on values that they never set, and Clang takes a call with such a value to be unreachable.
        const { type } = node.variable;
        const value = node.value ?? (type.kind === 'array' || type.kind === 'struct' ? undefined : zero(type));
        return this.#declare(node.variable, value && expressions.write(value));
      }
      case 'assign':
        return `${expressions.place(node.place)} = ${expressions.write(node.value)};`;
      case 'invoke':
        return isResumable(node.callee) ? this.#callResumable(node) : this.#keep(expressions.call(node), node.result);
      case 'atomic':
        return this.#keep(this.#atomic(node), node.result);
      case 'if':
        return `if (${expressions.write(node.condition)}) ${this.#block(node.whenTrue)} else ${this.#block(node.whenFalse)}`;
      case 'loop':
        return this.#loop(node);
      case 'switch': {
        const cases = node.cases.map(({ values, isDefault, body }) => {
          const labels = isDefault ? 'default: ' : values.map((value) => `case ${value}: `).join('');
          return `${labels}${this.#block(body)} break;\n`;
        });
        return `switch (${expressions.write(node.selector)}) {\n${cases.join('')}}`;
      }
      case 'break':
        return 'break;';
      case 'continue':
        return `goto ${this.#steps.at(-1)};`;
      case 'return':
        return this.#return(node.value);
      case 'barrier':
        return this.#suspend();
      case 'fence':
        return 'mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);';
      case 'print':
        return `printf(${[quote(node.format), ...node.args.map((arg) => expressions.write(arg))].join(', ')});`;
    }
  }

  #return(value: Expression | undefined): string {
    const text = value ? this.#expressions.write(value) : '';
    if (!isResumable(this.definition)) return `return ${text};`;
    return `${text && `kp_frame->result = ${text}; `}return false;`;
  }

  #callResumable({ callee, args, result }: Invoke): string {
    const name = this.program.nameOf(callee);
    const frame = `kp_frame->calls.${name}`;
    const values = args.map((arg) => this.#expressions.write(arg));
    const { start, run } = resumableCall(this.program, callee, values, frame);
    const place = ++this.#resumeCount;
    this.#calleeFrames.add(`struct ${name}_frame ${name};`);
    const end = result ? this.#declare(result, `${frame}.result`) : '';
    return `${start}\nkp_frame->resume = ${place}; kp_resume${place}: if (${run}) return true;\n${end}`;
  }

  #suspend(): string {
    const place = ++this.#resumeCount;
    return `kp_frame->resume = ${place}; return true; kp_resume${place}:;`;
  }

  #loop(loop: Loop): string {
    const { before, body, step, after } = loop;
    const leaveUnless = (condition: Expression | undefined) =>
      condition ? `if (!${this.#expressions.write(condition)}) break;\n` : '';
    const label = `kp_step${this.#loopCount++}`;
    // A loop that can be entered in its middle crashes PoCL, so one with a barrier goes round only through the kernel's.
    const hasBarrier = summarize(loop).hasBarrier || summarize({ body: step }).hasBarrier;
    const start = `${hasBarrier ? this.#suspend() : ''}\n${leaveUnless(before)}`;
    this.#steps.push(label);
    const iteration = this.#block(body);
    this.#steps.pop();
    return `for (;;) {${start}${iteration}\n${label}:;\n${this.#statements(step)}${leaveUnless(after)}}`;
  }

  #atomic({ operation, place, value, expected }: Atomic): string {
    const operands = (expected ? [expected, value] : [value]).map((operand) => this.#expressions.write(operand));
    const update = (pointer: string) =>
      `${value.type.size === 8 ? 'atom' : 'atomic'}_${operation}(${pointer}, ${operands.join(', ')})`;
    const pointer = `&${this.#expressions.place(place)}`;
    if (place.space !== 'generic') return update(pointer);
    return `to_local(${pointer}) ? ${update(`to_local(${pointer})`)} : ${update(`to_global(${pointer})`)}`;
  }
}
