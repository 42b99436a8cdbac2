/**
 * Wraps an expression's statements in functions that load its inputs. The source needs ALIGNED, and gives kernels:
 *
 * - the type `Result`, and `Index`, which is that of `i`;
 * - `PARAMETERS`, the inputs as parameters, which end in `first`, the index of a launch's first element;
 * - `evaluate_at(ARGUMENTS, at)`, one element's result; and where that is a scalar, `evaluate_quad`, four of them.
 */
import type { DataType, TypeName } from '@kernelport/core';
import { computedAs, type Load, type NumberArgument, type Translation } from './language/translate.js';
import { nameOf, type Type } from './language/values.js';

export interface FormulaSource {
  readonly source: string;
  /** The buffers among its parameters, by their places in the inputs. Some are passed as another type. */
  readonly buffers: readonly { readonly input: number; readonly as: TypeName | undefined }[];
  readonly numbers: readonly NumberArgument[];
  /** Whether all its buffers are of scalars, so that `evaluate_quad` can load vectors. */
  readonly hasQuads: boolean;
}

const paddedSize = ({ size, alignment }: DataType): number => Math.ceil(size / alignment) * alignment;
const isPlain = (type: DataType): boolean =>
  type.kind === 'scalar' || (type.kind === 'vector' && type.alignment === paddedSize(type));

/** Reads the element at `at`, or its field. Not every driver computes with `half`, but all load it. */
function loadText({ input, type, offset }: Load, element: DataType): string {
  const component = type.kind === 'scalar' ? type.name : type.component;
  const width = type.kind === 'vector' ? type.length : '';
  if (isPlain(element)) {
    return component === 'half' ? `vload${width && 'a'}_half${width}(at, b${input})` : `b${input}[at]`;
  }
  const pointer = `(global const ${component} *)(b${input} + at * ${paddedSize(element)} + ${offset})`;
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

/** `value` names the result of the translation's statements, which is of `type`. */
export function writeSource(translation: Translation, type: Type, value: string): FormulaSource {
  const { loads, numbers, code, inputs, index } = translation;
  const elementOf = (input: number): DataType => inputs[input] as DataType;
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
  return { source, buffers, numbers, hasQuads };
}
