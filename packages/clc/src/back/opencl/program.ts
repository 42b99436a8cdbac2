/**
 * Writes the IR as OpenCL C, for a native driver that lacks the sub-group or work-group functions. Kernels and their
 * parameters keep their names; all else is numbered, so that it clashes with none of the driver's names or macros.
 */
import type { KernelSignature, Parameter } from '@kernelport/core/plugin';
import type { FunctionDefinition, Variable } from '../../ir/index.js';
import { globalsOf } from '../../transform/globals.js';
import { inventoryOf } from '../../transform/inventory.js';
import { cached } from '../../transform/nodes.js';
import { ExpressionWriter, isDriversOwn, type ProgramContext } from './expressions.js';
import { FunctionWriter, isResumable, resumableCall } from './functions.js';
import { spaceWord, Types } from './types.js';

const PRAGMAS = ['fp64', 'fp16', 'int64_base_atomics', 'int64_extended_atomics'].map(
  (name) => `#ifdef cl_khr_${name}\n#pragma OPENCL EXTENSION cl_khr_${name} : enable\n#endif`,
);

/** Some drivers print how many warnings there were, even under `-w`. */
const NO_WARNINGS = '#pragma clang diagnostic ignored "-Weverything"';

class ProgramWriter implements ProgramContext {
  readonly types = new Types();
  readonly #names = new Map<Variable | FunctionDefinition, string>();
  readonly #locals = new Map<FunctionDefinition, readonly Variable[]>();
  /** Each after its callees. */
  readonly #functions = new Map<FunctionDefinition, string>();

  constructor(readonly hidesResume: boolean) {}

  nameOf(subject: Variable | FunctionDefinition): string {
    return cached(this.#names, subject, () => `kp_${this.#names.size}`);
  }

  localsOf(definition: FunctionDefinition): readonly Variable[] {
    return cached(this.#locals, definition, () => globalsOf([definition]).filter(({ space }) => space === 'local'));
  }

  write(kernels: readonly FunctionDefinition[], signatures: readonly KernelSignature[]): string {
    const constants = globalsOf(kernels).flatMap((variable) => this.#constant(variable) ?? []);
    for (const kernel of kernels) this.#addFunction(kernel);
    const entries = kernels.map((kernel, index) => this.#entry(kernel, signatures[index]));
    return [
      NO_WARNINGS,
      ...PRAGMAS,
      ...this.types.declarations(),
      ...constants,
      ...this.#functions.values(),
      ...entries,
      '',
    ].join('\n');
  }

  #storage({ type, space, align }: Variable, name: string): string {
    return `${this.types.nameOf(type)} ${spaceWord(space)}${name} __attribute__((aligned(${align ?? type.align})))`;
  }

  #constant(variable: Variable): string | undefined {
    const { initializer, location } = variable;
    const value = initializer && new ExpressionWriter(this, () => location).initializer(initializer);
    return value && `${this.#storage(variable, this.nameOf(variable))} = ${value};`;
  }

  #addFunction(definition: FunctionDefinition): void {
    if (this.#functions.has(definition) || isDriversOwn(definition)) return;
    for (const callee of inventoryOf(definition).callees) this.#addFunction(callee);
    this.#functions.set(definition, new FunctionWriter(this, definition).write());
  }

  /** A parameter as the source had it, and its value in the IR's type, which for a `half` is its bits. */
  #parameter({ type }: Variable, parameter: Parameter): { declaration: string; value: string } {
    const { name } = parameter;
    const own = this.types.nameOf(type);
    if (type.kind !== 'pointer') {
      const written = parameter.kind === 'value' && type.kind !== 'struct' ? parameter.type?.name : undefined;
      if (!written || written === own) return { declaration: `${own} ${name}`, value: name };
      return { declaration: `${written} ${name}`, value: `((union { ${written} given; ${own} bits; }){${name}}).bits` };
    }
    const element = parameter.kind === 'buffer' ? parameter.element : undefined;
    const isNumber = element?.kind === 'scalar' || element?.kind === 'vector';
    const qualifier = parameter.kind === 'buffer' && !parameter.writable ? 'const ' : '';
    const target = isNumber ? element.name : this.types.nameOf(type.target);
    return { declaration: `${spaceWord(type.space)}${qualifier}${target} *${name}`, value: `(${own})${name}` };
  }

  #entry(kernel: FunctionDefinition, { name, parameters, groupSize }: KernelSignature): string {
    const passed = kernel.parameters.map((variable, index) => this.#parameter(variable, parameters[index]));
    const locals = this.localsOf(kernel).map((variable) => {
      const pointer = this.nameOf(variable);
      const type = this.types.nameOf(variable.type);
      // If its optimiser can fold this address into a function that it does not inline, PoCL gives all groups one copy.
      return `${this.#storage(variable, `${pointer}_memory`)};\n${type} __local *volatile ${pointer} = &${pointer}_memory;`;
    });
    return [
      ...(groupSize ? [`__attribute__((reqd_work_group_size(${groupSize.join(', ')})))`] : []),
      `__kernel void ${name}(${passed.map(({ declaration }) => declaration).join(', ') || 'void'}) {`,
      ...locals,
      this.#run(
        kernel,
        passed.map(({ value }) => value),
      ),
      '}',
    ].join('\n');
  }

  #run(kernel: FunctionDefinition, args: readonly string[]): string {
    const name = this.nameOf(kernel);
    if (!isResumable(kernel))
      return `${name}(${[...args, ...this.localsOf(kernel).map((local) => this.nameOf(local))].join(', ')});`;
    const { start, run } = resumableCall(this, kernel, args, 'kp_frame');
    return `struct ${name}_frame kp_frame;
${start}
bool kp_waits;
do {
kp_waits = ${run};
barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
} while (kp_waits);`;
  }
}

/** Throws a `SourceError` for what cannot be said to a driver whose addresses may have more than the IR's 32 bits. */
export function writeProgram(
  kernels: readonly FunctionDefinition[],
  signatures: readonly KernelSignature[],
  hidesResume: boolean,
): string {
  return new ProgramWriter(hidesResume).write(kernels, signatures);
}
