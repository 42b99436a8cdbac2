/** Makes a node again through its constructor, once its operands have changed. */
import * as build from '../../ir/build.js';
import { type Expression, isNumeric, type Place } from '../../ir/index.js';
import { reduceBinary, reduceComparison } from './strength.js';

export function refold(node: Expression): Expression {
  switch (node.kind) {
    case 'load':
      return node.place.space === 'constant' ? (partOf(node.place, ({ initializer }) => initializer) ?? node) : node;
    case 'address':
      return build.address(node.place);
    case 'offset':
      return moved(node.pointer, node.index);
    case 'unary':
      return build.unary(node.operator, node.operand);
    case 'binary':
      return reduceBinary(node.operator, node.left, node.right);
    case 'compare':
      return reduceComparison(node);
    case 'logical':
      return build.logical(node.operator, node.left, node.right);
    case 'select':
      return build.select(node.condition, node.whenTrue, node.whenFalse);
    case 'convert':
      return build.convert(node.type, node.operand);
    case 'bitcast':
      return build.bitcast(node.type, node.operand);
    case 'swizzle':
      return build.swizzle(node.operand, node.lanes);
    default:
      return node;
  }
}

/** A pointer to an element of a private array stays one, so that the array is indexed and needs no address. */
function moved(pointer: Expression, index: Expression): Expression {
  const place = pointer.kind === 'address' ? pointer.place : undefined;
  if (place?.kind === 'index' && place.space === 'private' && place.index.kind === 'constant') {
    const { base, location } = place;
    const position = Number(place.index.value) + (index.kind === 'constant' ? Number(index.value) : Number.NaN);
    if (base.type.kind === 'array' && position >= 0 && position < base.type.length) {
      return build.address(build.indexPlace(base, build.constant(place.index.type, position), location));
    }
  }
  return build.offset(pointer, index);
}

type Contents = (variable: Extract<Place, { kind: 'variable' }>['variable']) => Expression | undefined;

/** The number in a place, if it lies at a constant position in a variable whose `contents` are constant there. */
export function partOf(place: Place, contents: Contents): Expression | undefined {
  const part = isNumeric(place.type) ? literalAt(place, contents) : undefined;
  return part && isLiteral(part) ? part : undefined;
}

function literalAt(place: Place, contents: Contents): Expression | undefined {
  if (place.kind === 'variable') return contents(place.variable);
  if (place.kind === 'deref') return undefined;
  const whole = literalAt(place.base, contents);
  if (place.kind === 'lane') return whole && build.swizzle(whole, [place.lane]);
  if (whole?.kind !== 'construct') return undefined;
  if (place.kind === 'index')
    return place.index.kind === 'constant' ? whole.parts[Number(place.index.value)] : undefined;
  return whole.type.kind === 'struct' && !whole.type.union ? whole.parts[place.field] : undefined;
}

/** Whether it is a scalar constant that can be copied freely. Arithmetic on a constant NaN would lose its sign. */
export function isLiteral(node: Expression): boolean {
  return node.kind === 'constant' && !Number.isNaN(node.value);
}
