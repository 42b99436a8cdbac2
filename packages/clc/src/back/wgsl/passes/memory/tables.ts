import { constant } from '../../../../ir/build.js';
import {
  arrayOf,
  type Expression,
  elementOf,
  lanesOf,
  type NumericType,
  scalars,
  vectorOf,
} from '../../../../ir/index.js';
import { construct } from '../../../../transform/nodes.js';
import { hasLiteral } from '../shader.js';

/** The bytes of a table as a constant: in cells of the preferred type, or else of its bits. */
export function tableLiteral(bytes: Uint8Array, preferred: NumericType): { cell: NumericType; value: Expression } {
  const lanes = lanesOf(preferred);
  const length = Math.ceil(bytes.length / preferred.size);
  const padded = new ArrayBuffer(length * preferred.size);
  new Uint8Array(padded).set(bytes);
  const floats = new Float32Array(padded);
  const needsBits = elementOf(preferred) === scalars.float && !floats.every(hasLiteral);
  const element = needsBits ? scalars.uint : elementOf(preferred);
  const words = Array.from(element === scalars.float ? floats : new Uint32Array(padded), (x) => constant(element, x));
  const cell = vectorOf(element, lanes);
  const cells = Array.from({ length }, (_, i) => construct(cell, words.slice(i * lanes, (i + 1) * lanes)));
  return { cell, value: construct(length > 1 ? arrayOf(cell, length) : cell, cells) };
}
