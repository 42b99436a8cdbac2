/** A formula is an expression made into OpenCL C for one choice of types. It is the same on every device. */
import type { Device, TypeName } from '@kernelport/core';
import { checkArithmetic, ELEMENTS } from '../elements.js';
import { buildError, checkExpression, type Expression } from '../expression.js';
import { BoundedMap } from '../runtime/bounded-map.js';
import type { Defines, Explain, ProgramSpec } from '../runtime/device-cache.js';
import { type FormulaSource, writeSource } from './formula-source.js';
import type { CheckedInputs } from './inputs.js';
import { truthOf } from './language/operators.js';
import { Translation } from './language/translate.js';
import { nameOf, PLACE, parseType, type Scalar, type Type, type Value } from './language/values.js';

/** What an algorithm wants of an expression: a value of a type, or a condition, which is 0 or 1. */
type Wanted = TypeName | 'condition';

/** All that a formula depends on besides its text. */
interface Use extends Pick<CheckedInputs, 'names' | 'types'> {
  readonly algorithm: string;
  readonly wanted: Wanted;
  readonly index: 'int' | 'long';
}

export interface Formula extends FormulaSource {
  /** Tells it from the other formulas, for plans. Several may have one source, and then share their programs. */
  readonly id: number;
  readonly expression: Expression;
  readonly use: Use;
  /** The type of the expression's components before they are converted to what is wanted. */
  readonly scalar: Scalar;
  readonly hasDoubles: boolean;
}

const RECENT_EXPRESSIONS = 128;
const RECENT_USES = 32;

/** By their text, the latest first. Comparing their uses is quicker than making a key of one. */
const formulas = new BoundedMap<readonly Formula[]>(RECENT_EXPRESSIONS);
let formulasMade = 0;

function isSame(a: Use, b: Use): boolean {
  return (
    a.algorithm === b.algorithm &&
    a.wanted === b.wanted &&
    a.index === b.index &&
    a.names.length === b.names.length &&
    a.names.every((name, i) => name === b.names[i] && a.types[i] === b.types[i])
  );
}

/** Writes the statements, and gives the type and the name of their result. */
function finish({ code }: Translation, value: Value, wanted: Wanted): [Type, string] {
  const type = parseType(wanted === 'condition' ? 'uint' : wanted.replace('half', 'float')) as Type;
  if (value.width !== type.width && value.width > 1) {
    const given = nameOf(value.scalar, value.width);
    if (wanted === 'condition') throw code.mistake(0, `a condition cannot be ${given}: use any() or all()`);
    throw code.mistake(
      0,
      `this gives ${given}, which cannot be converted to ${wanted}: name a component, or another type`,
    );
  }
  if (wanted === 'condition') return [type, truthOf(code, 0, value).as('uint')];
  // By way of a float, a double would be rounded twice on its way to a half.
  const result = wanted.startsWith('half') && value.scalar === 'double' ? { ...type, scalar: value.scalar } : type;
  return [result, code.operand(value, result)];
}

function makeFormula(text: string, use: Use): Formula {
  const { algorithm, wanted, names, types, index } = use;
  const expression = checkExpression(
    text,
    `The expression of ${algorithm}`,
    wanted === 'condition' ? 'x > 0' : '2 * x',
  );
  // A first reading finds out what is loaded, since a struct may hold a double that the expression does not use.
  const trial = new Translation(expression, names, types, index, 'float');
  finish(trial, trial.whole(), wanted);
  const isDouble = [wanted, ...trial.loads.map(({ type }) => type.name)].some((name) => name.startsWith('double'));
  const translation = new Translation(expression, names, types, index, isDouble ? 'double' : 'float');
  const value = translation.whole();
  const written = writeSource(translation, ...finish(translation, value, wanted));
  return {
    ...written,
    id: formulasMade++,
    expression,
    use,
    scalar: value.scalar,
    hasDoubles: written.source.includes('double'),
  };
}

export function formulaOf(
  algorithm: string,
  { names, types }: CheckedInputs,
  text: string,
  wanted: Wanted,
  length: number,
  device: Device,
): Formula {
  const use: Use = { algorithm, wanted, names, types, index: length > 2 ** 31 ? 'long' : 'int' };
  const known = formulas.get(text) ?? [];
  let formula = known.find((other) => isSame(other.use, use));
  if (!formula) {
    formula = makeFormula(text, use);
    formulas.set(text, [formula, ...known.slice(0, RECENT_USES - 1)]);
  }
  if (formula.hasDoubles) checkArithmetic(ELEMENTS.double, device, algorithm);
  return formula;
}

/** What the translation lets through, such as `cross` of two scalars, the compiler finds in one of the statements. */
export function specOf(
  formula: Formula,
  name: string,
  source: string,
  defines: Defines,
  otherwise?: Explain,
): ProgramSpec {
  const explain: Explain = async (error, whole, compile) => {
    const lines = whole.split('\n');
    const mistakes = error.diagnostics.flatMap(({ severity, line, message }) => {
      const place = severity === 'error' && PLACE.exec(lines[line - 1] ?? '');
      return place ? [{ at: Number(place[1]), message }] : [];
    });
    return mistakes.length > 0 ? buildError(formula.expression, mistakes, error) : otherwise?.(error, whole, compile);
  };
  return { name, generated: formula.source, source, defines, explain };
}
