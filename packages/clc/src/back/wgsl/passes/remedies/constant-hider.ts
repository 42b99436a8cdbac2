/** The base of remedies for drivers that fold some constants wrongly. It can make any value unknown to a driver. */
import { binary, convert, read, splat } from '../../../../ir/build.js';
import { type Expression, elementOf, type NumericType, scalars, type Variable } from '../../../../ir/index.js';
import { generated, uint } from '../../../../transform/nodes.js';
import { Rewriter } from '../../../../transform/rewriter.js';
import type { Shader } from '../shader.js';
import { PossibleConstants } from './possible-constants.js';

/** The launch's number of dimensions. It is at most 3, so shifting out two bits leaves zero. */
const dimensions: Variable = { name: 'dimensions', type: scalars.uint, space: 'constant', location: generated };

export abstract class ConstantHider extends Rewriter {
  #used = false;
  #constants: PossibleConstants | undefined;

  constructor(protected readonly shader: Shader) {
    super();
  }

  apply(): Shader {
    const { shader } = this;
    const entry = this.definition(shader.entry);
    if (!this.#used) return shader;
    const source = { kind: 'work_dim', index: 0 } as const;
    return { ...shader, entry, globals: new Map(shader.globals).set(dimensions, { kind: 'argument', source }) };
  }

  /** The expression must be one of the shader's own, not yet rewritten. */
  protected mayBeConstant(node: Expression): boolean {
    this.#constants ??= new PossibleConstants(this.shader.entry);
    return this.#constants.includes(node);
  }

  /** The same integers, combined with a zero that comes with each launch. */
  protected hide(integers: Expression): Expression {
    this.#used = true;
    const type = integers.type as NumericType;
    const unknownZero = convert(elementOf(type), binary('>>', read(dimensions), uint(2)));
    return binary('^', integers, splat(type, unknownZero));
  }
}
