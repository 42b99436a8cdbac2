/**
 * Writes the body of one function. Every result goes into a local, so that it can be used any number of times and in
 * any order; engines turn locals into SSA values, and none of this survives into machine code.
 */
import { ByteWriter } from './bytes.js';
import { signed, unsigned } from './numbers.js';
import { opcode } from './opcodes.js';

export type NumberType = 'i32' | 'i64' | 'f32' | 'f64';
export type ValueType = NumberType | 'v128';

export const TYPE_CODES: Readonly<Record<ValueType, number>> = {
  i32: 0x7f,
  i64: 0x7e,
  f32: 0x7d,
  f64: 0x7c,
  v128: 0x7b,
};

const NO_RESULT = [0x40];

/** Code that pushes one value and is cheap to repeat. */
export interface Operand {
  readonly bytes: readonly number[];
}

export interface Local extends Operand {
  readonly type: ValueType;
  /** Code that pops a value into it. */
  readonly setter: readonly number[];
}

/** An enclosing block or loop. */
export interface BranchTarget {
  readonly depth: number;
}

const scratch = new DataView(new ArrayBuffer(16));

/** A `const` instruction, with the bytes of the values as they lie in a vector. */
function literal(name: string, type: NumberType, values: readonly (number | bigint)[]): Operand {
  const size = type === 'i32' || type === 'f32' ? 4 : 8;
  values.forEach((value, index) => {
    if (type === 'i32') scratch.setInt32(index * size, Number(value), true);
    else if (type === 'i64') scratch.setBigInt64(index * size, BigInt(value), true);
    else if (type === 'f32') scratch.setFloat32(index * size, Number(value), true);
    else scratch.setFloat64(index * size, Number(value), true);
  });
  const bytes = opcode(name).slice();
  for (let at = 0; at < size * values.length; at++) bytes.push(scratch.getUint8(at));
  return { bytes };
}

export function immediate(type: NumberType, value: number | bigint): Operand {
  if (type === 'f32' || type === 'f64') return literal(`${type}.const`, type, [value]);
  return { bytes: opcode(`${type}.const`).concat(signed(BigInt.asIntN(type === 'i32' ? 32 : 64, BigInt(value)))) };
}

/** `values` fill the vector's 16 bytes. */
export function vectorImmediate(type: NumberType, values: readonly (number | bigint)[]): Operand {
  return literal('v128.const', type, values);
}

/** The immediates of a load or store. Only an atomic one must state its alignment. */
export function memoryArgument(offset: number, alignment = 1): number[] {
  return [Math.log2(alignment), ...unsigned(offset)];
}

export class FunctionWriter {
  readonly parameters: readonly Local[];
  readonly results: readonly ValueType[];
  readonly #locals: Local[] = [];
  readonly #code = new ByteWriter();
  readonly #temporaries: Local[] = [];
  readonly #spare: Record<ValueType, Local[]> = { i32: [], i64: [], f32: [], f64: [], v128: [] };
  #depth = 0;

  constructor(parameters: readonly ValueType[], results: readonly ValueType[]) {
    this.parameters = parameters.map((type) => this.local(type));
    this.results = results;
  }

  get byteLength(): number {
    return this.#code.length;
  }

  /** A local that lasts for the whole function. */
  local(type: ValueType): Local {
    const index = unsigned(this.#locals.length);
    const local = { type, bytes: [...opcode('local.get'), ...index], setter: [...opcode('local.set'), ...index] };
    this.#locals.push(local);
    return local;
  }

  /** A local that lasts until the innermost scope ends. */
  temporary(type: ValueType): Local {
    const local = this.#spare[type].pop() ?? this.local(type);
    this.#temporaries.push(local);
    return local;
  }

  /** Starts a scope for temporaries, and gives what `endScope` takes. */
  startScope(): number {
    return this.#temporaries.length;
  }

  endScope(start: number): void {
    const temporaries = this.#temporaries;
    for (let i = start; i < temporaries.length; i++) this.#spare[temporaries[i].type].push(temporaries[i]);
    temporaries.length = start;
  }

  scope(write: () => void): void {
    const start = this.startScope();
    write();
    this.endScope(start);
  }

  push(operands: readonly Operand[]): void {
    for (let i = 0; i < operands.length; i++) this.#code.append(operands[i].bytes);
  }

  /** Pops the values on the stack, the last one first. */
  pop(locals: readonly Local[]): void {
    for (let i = locals.length - 1; i >= 0; i--) this.#code.append(locals[i].setter);
  }

  /** Reads all the values before it writes any of the locals. */
  assign(locals: readonly Local[], values: readonly Operand[]): void {
    this.push(values);
    this.pop(locals);
  }

  instruction(name: string, operands: readonly Operand[] = [], immediates: readonly number[] = []): void {
    this.push(operands);
    this.#code.append(opcode(name));
    this.#code.append(immediates);
  }

  /** Writes an instruction, and gives a temporary that holds its result. */
  compute(type: ValueType, name: string, operands: readonly Operand[], immediates: readonly number[] = []): Local {
    const result = this.temporary(type);
    this.instruction(name, operands, immediates);
    this.#code.append(result.setter);
    return result;
  }

  call(functionIndex: number, operands: readonly Operand[], resultTypes: readonly ValueType[]): Local[] {
    const results = resultTypes.map((type) => this.temporary(type));
    this.instruction('call', operands, unsigned(functionIndex));
    this.pop(results);
    return results;
  }

  /** Starts a construct that lasts until `close`. This takes less stack than the methods that take callbacks. */
  open(construct: 'block' | 'loop' | 'if'): BranchTarget {
    this.instruction(construct, [], NO_RESULT);
    return { depth: ++this.#depth };
  }

  close(): void {
    this.#depth--;
    this.instruction('end');
  }

  block(write: (end: BranchTarget) => void): void {
    write(this.open('block'));
    this.close();
  }

  /** It repeats only where its body branches to `start`. */
  loop(write: (start: BranchTarget) => void): void {
    write(this.open('loop'));
    this.close();
  }

  if(condition: Operand, writeTrue: () => void, writeFalse?: () => void): void {
    this.push([condition]);
    this.open('if');
    writeTrue();
    if (writeFalse) {
      this.instruction('else');
      writeFalse();
    }
    this.close();
  }

  branch(target: BranchTarget): void {
    this.instruction('br', [], unsigned(this.#depth - target.depth));
  }

  branchIf(condition: Operand, target: BranchTarget): void {
    this.instruction('br_if', [condition], unsigned(this.#depth - target.depth));
  }

  branchUnless(condition: Operand, target: BranchTarget): void {
    this.instruction('i32.eqz', [condition]);
    this.instruction('br_if', [], unsigned(this.#depth - target.depth));
  }

  /** The function's entry in the code section, without its length. */
  encode(): Uint8Array {
    const locals = this.#locals.slice(this.parameters.length);
    const entry = new ByteWriter().append(unsigned(locals.length));
    for (const { type } of locals) entry.append([1, TYPE_CODES[type]]);
    return entry.appendMany(this.#code.bytes).append(opcode('end')).bytes;
  }
}
