/** `convert_<type>` with `_sat` or a rounding mode. There are hundreds, so each is made when it is asked for. */
import {
  elementOf,
  lanesOf,
  type NumericType,
  type ScalarName,
  type ScalarType,
  scalars,
  vectorOf,
} from '../../ir/index.js';
import { type Definition, define, numbers } from './definition.js';
import type { LibraryTarget } from './library.js';
import { isDirected, roundsAway } from './rounding-mode.js';
import { eachLane, formatOf, integerLiteral, rangeOf } from './template.js';

const NAME = /^convert_(u?(?:char|short|int|long)|float|double)(2|3|4|8|16|)(_sat|)(_rt[ezpn]|)$/;
const ROUND_TO_INTEGER: Readonly<Record<string, string>> = { _rte: 'rint', _rtp: 'ceil', _rtn: 'floor' };

interface Conversion {
  readonly from: ScalarType;
  readonly to: NumericType;
  readonly saturate: boolean;
  readonly rounding: string;
}

function integerToInteger({ from, to, saturate }: Conversion): string {
  const [least, greatest] = rangeOf(elementOf(to));
  const [fromLeast, fromGreatest] = rangeOf(from);
  let value = 'x';
  if (saturate && least > fromLeast) value = `max(${value}, ${integerLiteral(from, least)})`;
  if (saturate && greatest < fromGreatest) value = `min(${value}, ${integerLiteral(from, greatest)})`;
  return `return convert_${to.name}(${value});`;
}

function floatToInteger({ to, saturate, rounding }: Conversion): string {
  const rounded = `${ROUND_TO_INTEGER[rounding] ?? ''}(x)`;
  if (!saturate) return `return convert_${to.name}(${rounded});`;
  const element = elementOf(to);
  const [least, greatest] = rangeOf(element);
  // The greatest integer may not be exact as a float. The power of two above it is.
  return `T value = isnan(x) ? (T)0 : max(${rounded}, (T)${least}.0);
    ${to.name} overflow = convert_${to.name}(value >= ${greatest + 1n}.0 ? (I)-1 : (I)0);
    return overflow != (${to.name})0 ? (${to.name})${integerLiteral(element, greatest)} : convert_${to.name}(value);`;
}

/** The next float away from zero has the next bit pattern. */
function stepAway(to: NumericType, value: string, condition: string): string {
  return `as_${to.name}(as_${to.size === 4 ? 'int' : 'long'}(${value}) + (${condition}))`;
}

function integerToFloat({ to, rounding }: Conversion): string {
  return `U whole = abs(x);
    int excess = max(BITS - (int)clz(whole) - ${formatOf(to).mantissaBits + 1}, 0);
    U kept = whole >> excess << excess;
    ${to.name} size = ${stepAway(to, `(${to.name})kept`, `kept != whole && ${roundsAway(rounding, 'x < 0')}`)};
    return x < 0 ? -size : size;`;
}

function doubleToFloat({ to, rounding }: Conversion): string {
  return `float cut = x;
    if (isnan(x) || cut == x) return cut;
    if (fabs((double)cut) > fabs(x)) cut = as_float(as_int(cut) - 1);
    return ${stepAway(to, 'cut', roundsAway(rounding, 'x < 0'))};`;
}

function bodyOf(name: string, conversion: Conversion): string {
  const { from, to, rounding } = conversion;
  const element = elementOf(to);
  if (element.family !== 'float') return (from.family === 'float' ? floatToInteger : integerToInteger)(conversion);
  const exact = from.family === 'float' ? from.size <= element.size : from.size < element.size;
  if (exact || !isDirected(rounding)) return `return convert_${to.name}(x);`;
  if (to.kind === 'scalar') return (from.family === 'float' ? doubleToFloat : integerToFloat)(conversion);
  const lanes = eachLane(to.lanes, (lane) => `${name.replace(/\d+/, '')}(x${lane})`);
  return `return (${to.name})(${lanes.join(', ')});`;
}

export function conversionNamed(name: string, target: LibraryTarget): Definition[] | undefined {
  const match = NAME.exec(name);
  if (!match) return undefined;
  const [, elementName, width, saturation, rounding] = match;
  const element = scalars[elementName as ScalarName];
  const saturate = saturation !== '';
  if ((saturate && element.family === 'float') || (element === scalars.double && !target.fp64)) return undefined;
  const to = vectorOf(element, Number(width || 1));
  const body = (type: NumericType) => bodyOf(name, { from: elementOf(type), to, saturate, rounding });
  return [define(numbers, [lanesOf(to)], `${to.name} ${name}(T x)`, body)];
}
