/**
 * Replaces a floating type by the unsigned integer of its size, in a module that only moves values of that type and
 * casts their bits. Sizes and alignments stay as they are, so a back end needs to know nothing of the type.
 */
import { constant } from '../../ir/build.js';
import { reinterpret } from '../../ir/data.js';
import {
  arrayOf,
  type Block,
  type Expression,
  elementOf,
  type Field,
  type FunctionDefinition,
  integerOf,
  isNumeric,
  type Place,
  pointerTo,
  type ScalarType,
  type Statement,
  type StructType,
  type Type,
  type Variable,
  vectorOf,
} from '../../ir/index.js';
import { cached } from '../nodes.js';
import { Rewriter } from '../rewriter.js';

function partsOf(type: Type): readonly Type[] {
  if (type.kind === 'struct') return type.fields.map((field) => field.type);
  if (type.kind === 'pointer') return [type.target];
  return type.kind === 'array' || type.kind === 'vector' ? [type.element] : [];
}

/** Whether the type holds `wanted`, or leads to it through pointers. */
function reaches(start: Type, wanted: Type): boolean {
  const seen = new Set([start]);
  for (const type of seen) {
    for (const part of partsOf(type)) seen.add(part);
  }
  return seen.has(wanted);
}

export class FloatRetyper extends Rewriter {
  readonly #bits: ScalarType;
  readonly #structs = new Map<StructType, StructType>();
  readonly #variables = new Map<Variable, Variable>();
  /** New structs get their fields afterwards, since a field may point to its own struct, or down a long chain. */
  readonly #unfinished: [original: StructType, fields: Field[]][] = [];

  constructor(private readonly float: ScalarType) {
    super();
    this.#bits = integerOf(float.size, 'unsigned');
  }

  protected override rewrite(original: FunctionDefinition): FunctionDefinition {
    const parameters = original.parameters.map((parameter) => this.#variable(parameter));
    const result = this.#type(original.result);
    const rewritten = super.rewrite(original);
    const sameTypes = result === original.result && parameters.every((each, i) => each === original.parameters[i]);
    return sameTypes ? rewritten : { ...rewritten, name: this.#nameOf(original), parameters, result };
  }

  override statement(statement: Statement): Block {
    return super.statement(statement).map((node) => {
      if (node.kind === 'declare') return this.#withVariable(node, 'variable', node.variable);
      return 'result' in node && node.result ? this.#withVariable(node, 'result', node.result) : node;
    });
  }

  override expression(original: Expression): Expression {
    if (original.kind === 'constant' && original.type === this.float) {
      return constant(this.#bits, reinterpret(original, this.#bits));
    }
    const node = super.expression(original);
    const type = this.#type(node.type);
    if ((node.kind === 'bitcast' || node.kind === 'convert') && node.operand.type === type) return node.operand;
    return type === node.type ? node : ({ ...node, type } as Expression);
  }

  override place(original: Place): Place {
    const node = super.place(original);
    const type = this.#type(node.type);
    if (node.kind !== 'variable') return type === node.type ? node : { ...node, type };
    const variable = this.#variable(node.variable);
    return variable === node.variable ? node : { ...node, type, variable };
  }

  /** Back ends know built-ins by name, and would take `min` of two doubles for that of two integers. */
  #nameOf({ name, role, parameters }: FunctionDefinition): string {
    const computes = parameters.some(({ type }) => isNumeric(type) && elementOf(type) === this.float);
    return role === 'builtin' && computes && !/^vstore\d/.test(name) ? `${name}_${this.float.name}` : name;
  }

  #withVariable(node: Statement, key: 'variable' | 'result', original: Variable): Statement {
    const variable = this.#variable(original);
    return variable === original ? node : { ...node, [key]: variable };
  }

  #variable(original: Variable): Variable {
    return cached(this.#variables, original, () => {
      const type = this.#type(original.type);
      const initializer = original.initializer && this.expression(original.initializer);
      return type === original.type && initializer === original.initializer
        ? original
        : { ...original, type, initializer };
    });
  }

  #type(original: Type): Type {
    const type = this.#replace(original);
    for (let next = this.#unfinished.pop(); next; next = this.#unfinished.pop()) {
      const [struct, fields] = next;
      for (const field of struct.fields) fields.push({ ...field, type: this.#replace(field.type) });
    }
    return type;
  }

  #replace(type: Type): Type {
    switch (type.kind) {
      case 'vector':
        return type.element === this.float ? vectorOf(this.#bits, type.lanes) : type;
      case 'pointer':
        return pointerTo(this.#replace(type.target), type.space);
      case 'array':
        return arrayOf(this.#replace(type.element), type.length);
      case 'struct':
        return cached(this.#structs, type, () => {
          if (!reaches(type, this.float)) return type;
          const fields: Field[] = [];
          this.#unfinished.push([type, fields]);
          return { ...type, fields };
        });
      default:
        return type === this.float ? this.#bits : type;
    }
  }
}
