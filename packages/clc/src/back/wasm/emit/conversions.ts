/** Conversions between packs of different element types. */

import { type ScalarType, scalars } from '../../../ir/index.js';
import { range } from '../../../transform/nodes.js';
import { type FunctionWriter, immediate, type Operand } from '../encoder/function.js';
import {
  apply,
  constantPack,
  laneByLane,
  numberType,
  type Pack,
  partByPart,
  retype,
  scalarPack,
  shapeOf,
  shuffle,
} from './packs.js';

/** The suffix of an integer instruction that depends on the sign. */
export function signOf(element: ScalarType): string {
  if (element.family === 'float') return '';
  return element.family === 'signed' ? '_s' : '_u';
}

/** Shifts every lane by the same count, which is an `i32`. */
export function shiftBy(w: FunctionWriter, name: string, pack: Pack, count: Operand): Pack {
  const { element, lanes } = pack;
  const type = numberType(element);
  if (lanes > 1)
    return partByPart(element, [pack], ([part]) => w.compute('v128', `${shapeOf(element)}.${name}`, [part, count]));
  const ownCount = type === 'i64' ? w.compute('i64', 'i64.extend_i32_u', [count]) : count;
  return scalarPack(element, w.compute(type, `${type}.${name}`, [pack.parts[0], ownCount]));
}

/** Wraps narrow integers, which an operation on their 32-bit lanes may have taken out of range. */
export function wrap(w: FunctionWriter, pack: Pack): Pack {
  const { element, lanes } = pack;
  if (element.size >= 4 || element.family === 'bool') return pack;
  if (element.family === 'unsigned')
    return apply(w, 'and', pack, constantPack(element, lanes, 2 ** (8 * element.size) - 1));
  const spare = immediate('i32', 32 - 8 * element.size);
  return shiftBy(w, 'shr_s', shiftBy(w, 'shl', pack, spare), spare);
}

/** From 32-bit lanes to 64-bit ones, by an instruction that takes the lower two. */
function widen(w: FunctionWriter, { lanes, parts }: Pack, element: ScalarType, instruction: string): Pack {
  const halves = range(Math.ceil(lanes / 2)).map((half) => {
    const part = parts[half >> 1];
    return w.compute('v128', instruction, [half % 2 === 0 ? part : shuffle(w, part, part, [2, 3, 2, 3])]);
  });
  return { element, lanes, parts: halves };
}

/** The 64-bit products of 32-bit lanes. Processors have this in one instruction, and a product of 64-bit lanes in many. */
export function multiplyWide(w: FunctionWriter, a: Pack, b: Pack, element: ScalarType): Pack {
  const parts = range(Math.ceil(a.lanes / 2)).map((half) => {
    const instruction = `i64x2.extmul_${half % 2 === 0 ? 'low' : 'high'}_i32x4${signOf(a.element)}`;
    return w.compute('v128', instruction, [a.parts[half >> 1], b.parts[half >> 1]]);
  });
  return { element, lanes: a.lanes, parts };
}

/** From 64-bit lanes to 32-bit ones: by an instruction that fills the lower two, or else by keeping the low words. */
function narrow(w: FunctionWriter, { lanes, parts }: Pack, element: ScalarType, instruction?: string): Pack {
  const halves = instruction ? parts.map((part) => w.compute('v128', instruction, [part])) : parts;
  const picks = instruction ? [0, 1, 4, 5] : [0, 2, 4, 6];
  const joined = range(Math.ceil(lanes / 4)).map((index) =>
    shuffle(w, halves[2 * index], halves[2 * index + 1] ?? halves[2 * index], picks),
  );
  return { element, lanes, parts: joined };
}

function convertScalar(w: FunctionWriter, pack: Pack, element: ScalarType): Pack {
  const [from, to] = [numberType(pack.element), numberType(element)];
  const name = {
    ff: to === 'f32' ? 'demote_f64' : 'promote_f32',
    fi: `trunc_sat_${from}${signOf(element)}`,
    if: `convert_${from}${signOf(pack.element)}`,
    ii: to === 'i32' ? 'wrap_i64' : `extend_i32${signOf(pack.element)}`,
  }[from[0] + to[0]];
  return scalarPack(element, w.compute(to, `${to}.${name}`, pack.parts));
}

function convertVectors(w: FunctionWriter, pack: Pack, element: ScalarType): Pack {
  const sameWidth = (instruction: string) =>
    partByPart(element, [pack], (parts) => w.compute('v128', instruction, parts));
  // Narrow unsigned integers also fit the signed instructions, which are much the faster.
  const [fromSign, toSign] = [pack.element, element].map((side) => (side.size < 4 ? '_s' : signOf(side)));
  switch (`${numberType(pack.element)} ${numberType(element)}`) {
    case 'i32 f32':
      return sameWidth(`f32x4.convert_i32x4${fromSign}`);
    case 'f32 i32':
      return sameWidth(`i32x4.trunc_sat_f32x4${toSign}`);
    case 'i32 i64':
      return widen(w, pack, element, `i64x2.extend_low_i32x4${fromSign}`);
    case 'i32 f64':
      return widen(w, pack, element, `f64x2.convert_low_i32x4${fromSign}`);
    case 'f32 f64':
      return widen(w, pack, element, 'f64x2.promote_low_f32x4');
    case 'i64 i32':
      return narrow(w, pack, element);
    case 'f64 i32':
      return narrow(w, pack, element, `i32x4.trunc_sat_f64x2${toSign}_zero`);
    case 'f64 f32':
      return narrow(w, pack, element, 'f32x4.demote_f64x2_zero');
    default:
      return laneByLane(w, [pack], ([lane]) => convertScalar(w, lane, element));
  }
}

/** Whether every value of one narrow integer type is a value of another. */
function fitsIn(from: ScalarType, to: ScalarType): boolean {
  return from === to || (from.size < to.size && (from.family === 'unsigned' || to.family === 'signed'));
}

export function convertPack(w: FunctionWriter, pack: Pack, element: ScalarType): Pack {
  if (pack.element.family === 'bool') {
    const bits = retype(pack, scalars.uchar);
    return convertPack(w, pack.lanes === 1 ? bits : apply(w, 'neg', bits), element);
  }
  if (numberType(pack.element) !== numberType(element)) {
    return wrap(w, (pack.lanes === 1 ? convertScalar : convertVectors)(w, pack, element));
  }
  return fitsIn(pack.element, element) ? retype(pack, element) : wrap(w, retype(pack, element));
}

/** Between a float type and the integers of its size. */
export function bitcastPack(w: FunctionWriter, pack: Pack, element: ScalarType): Pack {
  if (pack.lanes > 1) return retype(pack, element);
  const [from, to] = [numberType(pack.element), numberType(element)];
  return scalarPack(element, w.compute(to, `${to}.reinterpret_${from}`, pack.parts));
}

/** Lanes of all ones or all zeros, at the width of another element type. */
export function resizeMask(w: FunctionWriter, mask: Pack, element: ScalarType): Pack {
  if ((mask.element.size === 8) === (element.size === 8)) return retype(mask, element);
  return element.size === 8 ? widen(w, mask, element, 'i64x2.extend_low_i32x4_s') : narrow(w, mask, element);
}
