/**
 * A formula is an expression made into OpenCL C for one choice of types. Its source needs ALIGNED, and gives kernels:
 *
 * - the type `Result`, and `Index`, which is that of `i`;
 * - `PARAMETERS`, the inputs as parameters, which end in `first`, the index of a launch's first element;
 * - `evaluate_at(ARGUMENTS, at)`, one element's result; and where that is a scalar, `evaluate_quad`, four of them.
 */
import type { DataType, Device, ScalarName, TypeName } from '@kernelport/core';
import { checkArithmetic, ELEMENTS } from '../elements.js';
import { buildError, checkExpression, type Expression } from '../expression.js';
import { BoundedMap } from '../runtime/bounded-map.js';
import type { Defines, Explain, ProgramSpec } from '../runtime/device-cache.js';
import type { CheckedInputs } from './inputs.js';
import { binary, zero } from './language/operators.js';
import { computedAs, type Load, type NumberArgument, Translation } from './language/translate.js';
import { nameOf, PLACE, parseType, type Type } from './language/values.js';

export interface Formula {
  /** Tells it from the other formulas, for plans. Formulas with different keys may share a source. */
  readonly key: string;
  readonly expression: Expression;
  readonly source: string;
  /** The buffers among its parameters, by their places in the inputs. Some are passed as another type. */
  readonly buffers: readonly { readonly input: number; readonly as: TypeName | undefined }[];
  readonly numbers: readonly NumberArgument[];
  /** Whether all its buffers are of scalars, so that `evaluate_quad` can load vectors. */
  readonly hasQuads: boolean;
  readonly hasLongIndex: boolean;
  readonly hasDoubles: boolean;
}

/** What an algorithm wants of an expression: a value of a type, or a condition, which is 0 or 1. */
export type Wanted = TypeName | 'condition';

const RECENT_FORMULAS = 256;
const formulas = new BoundedMap<Formula>(RECENT_FORMULAS);

const strideOf = ({ size, alignment }: DataType): number => Math.ceil(size / alignment) * alignment;
const isPlain = (type: DataType): boolean =>
  type.kind === 'scalar' || (type.kind === 'vector' && type.alignment === strideOf(type));

function componentOf(type: Load['type']): ScalarName {
  return type.kind === 'scalar' ? type.name : type.component;
}

/** Reads the element at `at`, or its field. Not every driver computes with `half`, but all load it. */
function loadText({ input, type, offset }: Load, element: DataType): string {
  const component = componentOf(type);
  const width = type.kind === 'vector' ? type.length : '';
  if (isPlain(element)) {
    return component === 'half' ? `vload${width && 'a'}_half${width}(at, b${input})` : `b${input}[at]`;
  }
  const pointer = `(global const ${component} *)(b${input} + at * ${strideOf(element)} + ${offset})`;
  if (component === 'half') return `vload_half${width}(0, ${pointer})`;
  return width ? `vload${width}(0, ${pointer})` : `*${pointer}`;
}

/** Structs are passed as bytes, and vectors of halves, which not every driver has, as halves. */
export function passedAs(element: DataType): TypeName | undefined {
  if (!isPlain(element)) return 'uchar';
  return element.kind === 'vector' && element.component === 'half' ? 'half' : undefined;
}

function quadSource(loads: readonly Load[], numbers: readonly string[], result: string, hasQuads: boolean): string {
  const wide = loads.map(({ input, type }, i) => {
    const load =
      type.name === 'half' ? `vloada_half4(quad, b${input})` : `((global const ${type.name}4 *)b${input})[quad]`;
    return `${computedAs(type).scalar}4 q${i} = ${load};`;
  });
  const lanes = [0, 1, 2, 3];
  const fromQuads = lanes.map((lane) => {
    const values = [`(Index)(first + quad * 4 + ${lane})`, ...loads.map((_, i) => `q${i}.s${lane}`), ...numbers];
    return `evaluate(${values.join(', ')})`;
  });
  return `INLINE ${result}4 evaluate_quad(PARAMETERS, size_t quad) {
#if ${hasQuads ? 'ALIGNED' : 0}
  ${hasQuads ? wide.join('\n  ') : ''}
  return (${result}4)(${fromQuads.join(', ')});
#else
  return (${result}4)(${lanes.map((lane) => `evaluate_at(ARGUMENTS, quad * 4 + ${lane})`).join(', ')});
#endif
}`;
}

/** Writes the statements, and gives the type and the name of their result. */
function finish(translation: Translation, wanted: Wanted): [Type, string] {
  const { code } = translation;
  const value = translation.whole();
  const type = parseType(wanted === 'condition' ? 'uint' : wanted.replace('half', 'float')) as Type;
  if (value.width !== type.width && value.width > 1) {
    const given = nameOf(value.scalar, value.width);
    if (wanted === 'condition') throw code.mistake(0, `a condition cannot be ${given}: use any() or all()`);
    throw code.mistake(
      0,
      `this gives ${given}, which cannot be converted to ${wanted}: name a component, or another type`,
    );
  }
  if (wanted === 'condition') return [type, binary(code, 0, '!=', value, zero()).as('uint')];
  // By way of a float, a double would be rounded twice on its way to a half.
  const result = wanted.startsWith('half') && value.scalar === 'double' ? { ...type, scalar: value.scalar } : type;
  return [result, code.operand(value, result)];
}

function makeFormula(
  key: string,
  expression: Expression,
  inputs: CheckedInputs,
  wanted: Wanted,
  hasLongIndex: boolean,
): Formula {
  const { names, types } = inputs;
  const index = hasLongIndex ? 'long' : 'int';
  // A first reading finds out what is loaded, since a struct may hold a double that the expression does not use.
  const trial = new Translation(expression, names, types, index, 'float');
  finish(trial, wanted);
  const isDouble = wanted.startsWith('double') || trial.loads.some(({ type }) => componentOf(type) === 'double');
  const translation = new Translation(expression, names, types, index, isDouble ? 'double' : 'float');
  const [type, value] = finish(translation, wanted);

  const { loads, numbers, code } = translation;
  const elementOf = (input: number): DataType => types[input] as DataType;
  const used = [...new Set(loads.map(({ input }) => input))];
  const hasQuads = used.every((input) => elementOf(input).kind === 'scalar');
  const numberNames = numbers.map((_, i) => `n${i}`);
  const numberParameters = numbers.map(({ scalar }, i) => `${scalar} n${i}`);
  const pointers = used.map(
    (input) => `global const ${passedAs(elementOf(input)) ?? elementOf(input).name} *b${input}`,
  );
  const elements = loads.map(({ type }, i) => `${type.name.replace('half', 'float')} e${i}`);
  const loaded = loads.map((load) => loadText(load, elementOf(load.input)));
  const source = `
typedef ${nameOf(type.scalar, type.width)} Result;
typedef ${index} Index;
#define PARAMETERS ${[...pointers, ...numberParameters, `u${index} first`].join(', ')}
#define ARGUMENTS ${[...used.map((input) => `b${input}`), ...numberNames, 'first'].join(', ')}

INLINE Result evaluate(${['Index i', ...elements, ...numberParameters].join(', ')}) {
  ${[...code.statements, `return ${value};`].join('\n  ')}
}

INLINE Result evaluate_at(PARAMETERS, size_t at) {
  return evaluate(${['(Index)(first + at)', ...loaded, ...numberNames].join(', ')});
}

${type.width === 1 ? quadSource(loads, numberNames, type.scalar, hasQuads) : ''}
`;
  const buffers = used.map((input) => ({ input, as: passedAs(elementOf(input)) }));
  return { key, expression, source, buffers, numbers, hasQuads, hasLongIndex, hasDoubles: source.includes('double') };
}

export function formulaOf(
  algorithm: string,
  inputs: CheckedInputs,
  text: unknown,
  wanted: Wanted,
  length: number,
  device: Device,
): Formula {
  const hasLongIndex = length > 2 ** 31;
  const key = typeof text === 'string' ? `${algorithm} ${wanted} ${hasLongIndex} ${inputs.key} ${text}` : '';
  let formula = formulas.get(key);
  if (!formula) {
    const expression = checkExpression(
      text,
      `The expression of ${algorithm}`,
      wanted === 'condition' ? 'x > 0' : '2 * x',
    );
    formula = formulas.set(key, makeFormula(key, expression, inputs, wanted, hasLongIndex));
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
