/**
 * A pack is any number of lanes of one element type, in as many WebAssembly values as that takes. It stands for a
 * scalar, for an OpenCL vector, or for either across a batch of items (all the x's, then all the y's), so one set of
 * operations serves them all.
 *
 * Lanes have 32 or 64 bits; narrower integers are kept extended. A lone `bool` is 0 or 1, and one among several 0 or
 * -1.
 */

import type { ScalarType } from '../../../ir/index.js';
import { range } from '../../../transform/nodes.js';
import {
  type FunctionWriter,
  immediate,
  type NumberType,
  type Operand,
  type ValueType,
  vectorImmediate,
} from '../encoder/function.js';
import { hasOpcode } from '../encoder/opcodes.js';

export interface Pack {
  readonly element: ScalarType;
  readonly lanes: number;
  /** One number for one lane, and otherwise vectors. */
  readonly parts: readonly Operand[];
  /** What every lane holds, if that is known. */
  readonly known?: number | bigint;
}

/** One lane of a pack. */
export type LaneOf = readonly [pack: Pack, lane: number];

export function numberType({ family, size }: ScalarType): NumberType {
  if (family === 'float') return size === 8 ? 'f64' : 'f32';
  return size === 8 ? 'i64' : 'i32';
}

export function lanesPerPart(element: ScalarType): number {
  return element.size === 8 ? 2 : 4;
}

const SHAPES = { i32: 'i32x4', i64: 'i64x2', f32: 'f32x4', f64: 'f64x2' } as const;

/** The family of the element's vector instructions: `f32x4`. */
export function shapeOf(element: ScalarType): string {
  return SHAPES[numberType(element)];
}

export function partTypes(element: ScalarType, lanes: number): ValueType[] {
  return lanes === 1 ? [numberType(element)] : Array(Math.ceil(lanes / lanesPerPart(element))).fill('v128');
}

export function scalarPack(element: ScalarType, operand: Operand): Pack {
  return { element, lanes: 1, parts: [operand] };
}

export function constantPack(element: ScalarType, lanes: number, value: number | bigint): Pack {
  const type = numberType(element);
  if (lanes === 1) return { element, lanes, parts: [immediate(type, value)], known: value };
  const inLane = element.family === 'bool' ? -Number(value) : value;
  const part = vectorImmediate(type, Array(lanesPerPart(element)).fill(inLane));
  return { element, lanes, parts: partTypes(element, lanes).map(() => part), known: value };
}

/** The same parts, as lanes of another type of their width. */
export function retype({ lanes, parts }: Pack, element: ScalarType): Pack {
  return { element, lanes, parts };
}

/** Picks `size`-byte lanes from two vectors, numbered through both. */
export function shuffle(w: FunctionWriter, a: Operand, b: Operand, lanes: readonly number[], size = 4): Operand {
  const bytes = range(16).map((byte) => lanes[Math.floor(byte / size)] * size + (byte % size));
  return w.compute('v128', 'i8x16.shuffle', [a, b], bytes);
}

function partOf([pack, lane]: LaneOf): Operand {
  return pack.parts[Math.floor(lane / lanesPerPart(pack.element))];
}

function extract(w: FunctionWriter, source: LaneOf): Operand {
  const [{ element, lanes, parts }, lane] = source;
  if (lanes === 1) return parts[0];
  return w.compute(
    numberType(element),
    `${shapeOf(element)}.extract_lane`,
    [partOf(source)],
    [lane % lanesPerPart(element)],
  );
}

/** One vector from up to a vector's worth of lanes. */
function assemblePart(w: FunctionWriter, sources: readonly LaneOf[]): Operand {
  const [first] = sources[0];
  const { element } = first;
  const count = lanesPerPart(element);
  const padded = range(count).map((index) => sources[index] ?? sources[0]);
  if (padded.every(([{ known }]) => known !== undefined)) {
    return vectorImmediate(
      numberType(element),
      padded.map(([{ known }]) => known as number),
    );
  }
  const inputs = [...new Set(sources.map(partOf))];
  if (inputs.length <= 2 && sources.every(([{ lanes }]) => lanes > 1)) {
    const picks = padded.map((source) => inputs.indexOf(partOf(source)) * count + (source[1] % count));
    if (sources.every((_, index) => picks[index] === index)) return inputs[0];
    return shuffle(w, inputs[0], inputs.at(-1) as Operand, picks, 16 / count);
  }
  let part: Operand = w.compute('v128', `${shapeOf(element)}.splat`, [extract(w, sources[0])]);
  sources.forEach((source, index) => {
    if (source[0] === first && source[1] === sources[0][1]) return;
    part = w.compute('v128', `${shapeOf(element)}.replace_lane`, [part, extract(w, source)], [index]);
  });
  return part;
}

/** A pack made of lanes of others. Every rearrangement goes through here. */
export function assemble(w: FunctionWriter, sources: readonly LaneOf[]): Pack {
  const [first] = sources[0];
  const { element, known } = first;
  const lanes = sources.length;
  if (known !== undefined && sources.every(([pack]) => pack === first)) return constantPack(element, lanes, known);
  if (lanes === 1) return scalarPack(element, extract(w, sources[0]));
  const count = lanesPerPart(element);
  const parts: Operand[] = [];
  for (let start = 0; start < lanes; start += count) {
    const own = sources.slice(start, start + count);
    const repeats =
      start > 0 &&
      own.every(
        ([pack, lane], index) =>
          pack === sources[start - count + index][0] && lane === sources[start - count + index][1],
      );
    parts.push(repeats ? (parts.at(-1) as Operand) : assemblePart(w, own));
  }
  return { element, lanes, parts };
}

export function pickLanes(w: FunctionWriter, pack: Pack, lanes: readonly number[]): Pack {
  return assemble(
    w,
    lanes.map((lane) => [pack, lane]),
  );
}

export function concatenate(w: FunctionWriter, packs: readonly Pack[]): Pack {
  const sources: LaneOf[] = [];
  for (const pack of packs) for (let lane = 0; lane < pack.lanes; lane++) sources.push([pack, lane]);
  return assemble(w, sources);
}

/** Computes a pack one lane at a time, for what has no vector instruction. */
export function laneByLane(w: FunctionWriter, operands: readonly Pack[], compute: (lanes: Pack[]) => Pack): Pack {
  return concatenate(
    w,
    range(operands[0].lanes).map((lane) => compute(operands.map((pack) => pickLanes(w, pack, [lane])))),
  );
}

/** Computes each part from the operands' parts in the same place. */
export function partByPart(
  element: ScalarType,
  operands: readonly Pack[],
  compute: (parts: Operand[]) => Operand,
): Pack {
  const [{ lanes, parts }] = operands;
  return { element, lanes, parts: parts.map((_, index) => compute(operands.map((pack) => pack.parts[index]))) };
}

/** Applies an instruction, named without its family, whose result has the type of its operands. */
export function apply(w: FunctionWriter, name: string, ...operands: Pack[]): Pack {
  const [{ element, lanes }] = operands;
  const type = numberType(element);
  if (lanes === 1) return partByPart(element, operands, (parts) => w.compute(type, `${type}.${name}`, parts));
  const instruction = [`${shapeOf(element)}.${name}`, `v128.${name}`].find(hasOpcode);
  if (!instruction) return laneByLane(w, operands, (scalars) => apply(w, name, ...scalars));
  return partByPart(element, operands, (parts) => w.compute('v128', instruction, parts));
}

/** Exchanges the rows and columns of four vectors of 32-bit lanes. */
export function transpose(w: FunctionWriter, [a, b, c, d]: readonly Operand[]): Operand[] {
  return [
    [0, 4, 1, 5],
    [2, 6, 3, 7],
  ].flatMap((interleaving) => {
    const [upper, lower] = [shuffle(w, a, b, interleaving), shuffle(w, c, d, interleaving)];
    return [shuffle(w, upper, lower, [0, 1, 4, 5]), shuffle(w, upper, lower, [2, 3, 6, 7])];
  });
}
