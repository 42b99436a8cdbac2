/** Writes shaders as one WGSL module. */
import { SourceError } from '../../../diagnostics.js';
import { type FunctionDefinition, isNumeric, type Resource, type Variable } from '../../../ir/index.js';
import { usesHalf } from '../../../transform/floats/half-use.js';
import { functionsOf, inventoryOf } from '../../../transform/inventory.js';
import { summarize } from '../../../transform/summary.js';
import { maxVariableBytes, type Shader, type Storage } from '../passes/shader.js';
import { type Code, literal, member, name } from './code.js';
import { ExpressionWriter, type ModuleContext } from './expressions.js';
import { FunctionWriter } from './functions.js';
import { Names } from './names.js';
import { Support } from './support.js';
import { Types, wgslLayout } from './types.js';

const BUILT_IN_VALUES: Readonly<Record<string, string>> = {
  global_id: 'global_invocation_id',
  local_id: 'local_invocation_id',
  group_id: 'workgroup_id',
  sub_group_size: 'subgroup_size',
};

/** OpenCL C lets some sub-groups, and for some functions some of their items, make a call that others do not. */
const SUB_GROUP_DIRECTIVES = 'enable subgroups;\ndiagnostic(off, subgroup_uniformity);';

function checkPrivateSize({ name, type, location }: Variable): void {
  if (isNumeric(type)) return;
  const { size } = wgslLayout(type);
  if (size > maxVariableBytes) {
    const sizes = `it takes ${size} bytes on WebGPU, which allows a private variable ${maxVariableBytes}`;
    throw new SourceError(location, `'${name}' is too large: ${sizes}`);
  }
}

/** Takes one shader at a time and keeps only its text, so that a large program's IR need not all be there at once. */
export class ModuleWriter implements ModuleContext {
  readonly #names = new Names();
  readonly types = new Types(this.#names);
  readonly support = new Support();
  /** Of the shader at hand. Shaders may share a variable or a resource, and each has its own binding for it. */
  globals: Shader['globals'] = new Map();
  readonly variables = new Map<Variable, Code>();
  readonly resources = new Map<Resource, Code>();
  readonly functions = new Map<FunctionDefinition, string>();
  /** The name of each kernel's entry point. */
  readonly entries: readonly string[];
  readonly #sections: string[] = [];
  #usesHalf = false;
  #usesSubGroups = false;

  /** The kernels get their names first, so that nothing else takes one. */
  constructor(kernels: readonly string[]) {
    this.entries = kernels.map((kernel) => this.#names.claim(kernel));
  }

  /** Writes the shader of the kernel at `index`. */
  add(index: number, shader: Shader): void {
    const { entry } = shader;
    this.globals = shader.globals;
    this.variables.clear();
    this.resources.clear();
    this.functions.clear();
    this.functions.set(entry, this.entries[index]);
    this.#usesHalf ||= usesHalf(entry);
    this.#usesSubGroups ||= summarize(entry).callsGroupNative;
    // Every name that the shader has outside its functions is settled before their own, which must not hide one.
    const globals = this.#globals(shader);
    const helpers = this.#helpers(entry).map((helper) => new FunctionWriter(this, helper, this.#names).write());
    this.#sections.push([...globals, ...helpers, this.#entry(shader)].filter(Boolean).join('\n\n'));
  }

  text(): string {
    const directives = [this.#usesHalf && 'enable f16;', this.#usesSubGroups && SUB_GROUP_DIRECTIVES].filter(Boolean);
    return `${[...directives, ...this.types.declarations, ...this.#sections, ...this.support.definitions].join('\n\n')}\n`;
  }

  #helpers(entry: FunctionDefinition): FunctionDefinition[] {
    const functions = functionsOf(entry);
    for (const definition of functions) {
      const { parameters, result } = definition;
      const { types, declared } = inventoryOf(definition);
      for (const type of [...parameters.map(({ type }) => type), result, ...types]) {
        if (type.kind === 'struct' || type.kind === 'array') this.types.nameOf(type);
      }
      parameters.forEach(checkPrivateSize);
      declared.forEach(checkPrivateSize);
    }
    const helpers = functions.filter((definition) => definition !== entry);
    for (const helper of helpers) this.functions.set(helper, this.#names.claim(helper.name));
    return helpers;
  }

  #entry({ entry, groupSize }: Shader): string {
    const text = new FunctionWriter(this, entry, this.#names).write((id) => `@builtin(${BUILT_IN_VALUES[id.name]}) `);
    return `@compute @workgroup_size(${groupSize.join(', ')})\n${text}`;
  }

  /** The struct of arguments, and the declarations. */
  #globals({ entry, globals, resources = [] }: Shader): string[] {
    const bindings: string[] = [];
    const others: string[] = [];
    const fields: Variable[] = [];
    for (const [variable, storage] of globals) {
      if (storage.kind === 'argument') fields.push(variable);
      else if (storage.kind === 'buffer') bindings.push(this.#declaration(variable, storage));
      else others.push(this.#declaration(variable, storage));
    }
    let struct = '';
    if (fields.length > 0) {
      const [type, block] = [this.#names.claim(`${entry.name}_arguments`), this.#names.claim('args')];
      const names = new Names();
      const lines = fields.map((field) => {
        const claimed = names.member(field.name);
        this.variables.set(field, member(name(block), claimed));
        return `  ${claimed}: ${this.types.nameOf(field.type)},\n`;
      });
      struct = `struct ${type} {\n${lines.join('')}}`;
      bindings.push(`var<uniform> ${block}: ${type};`);
    }
    for (const resource of resources) {
      const claimed = this.#names.claim(resource.name);
      this.resources.set(resource, name(claimed));
      bindings.push(`var ${claimed}: ${resource.type};`);
    }
    return [struct, [...bindings.map((line, i) => `@group(0) @binding(${i}) ${line}`), ...others].join('\n')];
  }

  #declaration(variable: Variable, storage: Storage): string {
    const claimed = this.#names.claim(variable.name);
    this.variables.set(variable, storage.kind === 'table' ? literal(claimed) : name(claimed));
    const { type, initializer } = variable;
    if (initializer)
      return `const ${claimed}: ${this.types.nameOf(type)} = ${new ExpressionWriter(this).write(initializer).text};`;
    if (storage.kind !== 'buffer' && storage.kind !== 'workgroup') {
      checkPrivateSize(variable);
      return `var<private> ${claimed}: ${this.types.nameOf(type)};`;
    }
    const plain = this.types.nameOf(type.kind === 'array' ? type.element : type);
    const cell = storage.atomic ? `atomic<${plain}>` : plain;
    if (storage.kind === 'buffer')
      return `var<storage, ${storage.writable ? 'read_write' : 'read'}> ${claimed}: array<${cell}>;`;
    return `var<workgroup> ${claimed}: ${type.kind === 'array' ? `array<${cell}, ${type.length}>` : cell};`;
  }
}
