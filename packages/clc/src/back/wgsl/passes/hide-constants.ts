/**
 * The remedy for the driver fault `merged-true-constants`. NVIDIA's compiler has two forms of "true", all ones and 1.0f.
 * Where branches meet with one of them on each side, it takes them for equal and keeps only one.
 *
 * The two can only meet if an integer has the bits of 1.0f, or a float has all ones. So such a literal, and a bit cast
 * between the families of what may turn out to be a constant, are combined with a zero that the driver cannot know.
 * The built-in library is left alone, so that a driver can still work out a call with constant arguments.
 */
import { binary, bitcast, constantLanes, read, splat } from '../../../ir/build.js';
import {
  type Expression,
  elementOf,
  type FunctionDefinition,
  isNumeric,
  lanesOf,
  libraryFile,
  type NumericType,
  rootOf,
  scalars,
  type Variable,
  vectorOf,
} from '../../../ir/index.js';
import { generated, uint } from '../../../transform/nodes.js';
import { Rewriter } from '../../../transform/rewriter.js';
import { PossibleConstants } from './possible-constants.js';
import type { Shader } from './shader.js';

const BITS_OF_ONE = 0x3f800000;

/** The launch's number of dimensions. It is at most 3, so shifting out two bits leaves zero. */
const dimensions: Variable = { name: 'dimensions', type: scalars.uint, space: 'constant', location: generated };

function isFloat({ type }: Expression): boolean {
  return isNumeric(type) && elementOf(type) === scalars.float;
}

/** Whether an integer among the literals of a constant has a word with the bits of 1.0f. */
function holdsBitsOfOne(node: Expression): boolean {
  if (node.kind === 'construct') return node.parts.some(holdsBitsOfOne);
  if (node.kind !== 'constant' || isFloat(node)) return false;
  const { value } = node;
  if (typeof value === 'number') return value === BITS_OF_ONE;
  return [value, value >> 32n].some((word) => Number(BigInt.asUintN(32, word)) === BITS_OF_ONE);
}

class ConstantHider extends Rewriter {
  used = false;
  #constants: PossibleConstants | undefined;
  readonly #tables = new Set<Variable>();

  constructor(private readonly shader: Shader) {
    super();
    for (const variable of shader.globals.keys()) {
      if (variable.initializer && holdsBitsOfOne(variable.initializer)) this.#tables.add(variable);
    }
  }

  override definition(original: FunctionDefinition): FunctionDefinition {
    const fromLibrary = original.location.file === libraryFile && original.location !== generated;
    return fromLibrary ? original : super.definition(original);
  }

  override expression(node: Expression): Expression {
    if (node.kind === 'constant') return holdsBitsOfOne(node) ? this.#hide(node) : node;
    if (node.kind === 'bitcast' && isFloat(node) !== isFloat(node.operand) && this.#mayBeConstant(node)) {
      const { type } = isFloat(node) ? node : node.operand;
      return bitcast(node.type, this.#hiddenWords(this.expression(node.operand), lanesOf(type)));
    }
    if (node.kind === 'load') {
      const start = rootOf(node.place);
      const suspect = start.kind === 'variable' && this.#tables.has(start.variable) && isNumeric(node.type);
      if (suspect && this.#mayBeConstant(node)) return this.#hide(super.expression(node));
    }
    if (node.kind === 'binary' || node.kind === 'compare') {
      // A literal that is combined with a run-time value, as in `bits | 0x3f800000`, goes no further.
      const isSuspect = (side: Expression) => constantLanes(side)?.some(holdsBitsOfOne);
      if ((isSuspect(node.left) || isSuspect(node.right)) && !this.#mayBeConstant(node)) {
        const [left, right] = [node.left, node.right].map((side) => (isSuspect(side) ? side : this.expression(side)));
        return { ...node, left, right };
      }
    }
    return super.expression(node);
  }

  #mayBeConstant(node: Expression): boolean {
    this.#constants ??= new PossibleConstants(this.shader.entry);
    return this.#constants.includes(node);
  }

  #hide(value: Expression): Expression {
    return bitcast(value.type as NumericType, this.#hiddenWords(value, value.type.size / 4));
  }

  #hiddenWords(value: Expression, count: number): Expression {
    this.used = true;
    const words = vectorOf(scalars.uint, count);
    return binary('^', bitcast(words, value), splat(words, binary('>>', read(dimensions), uint(2))));
  }
}

export function hideConstants(shader: Shader): Shader {
  const hider = new ConstantHider(shader);
  const entry = hider.definition(shader.entry);
  if (!hider.used) return shader;
  const globals = new Map(shader.globals).set(dimensions, { kind: 'argument', source: { kind: 'work_dim', index: 0 } });
  return { ...shader, entry, globals };
}
