/** Questions about the path from a variable or a pointer to a place. */

import { constant, fieldPlace, indexPlace, lanePlace } from '../ir/build.js';
import { type Field, type Place, type StructType, scalars, type Type } from '../ir/index.js';
import { generated } from './nodes.js';

type Step = Exclude<Place, { kind: 'variable' | 'deref' }>;

export function isStep(place: Place): place is Step {
  return place.kind !== 'variable' && place.kind !== 'deref';
}

export function fieldOf(place: Place & { kind: 'field' }): Field {
  return (place.base.type as StructType).fields[place.field];
}

/** The distance in bytes of a field or lane from its base. */
export function stepOffset(place: Exclude<Step, { kind: 'index' }>): number {
  return place.kind === 'field' ? fieldOf(place).offset : place.lane * place.type.size;
}

export function crossesUnion(place: Place): boolean {
  if (!isStep(place)) return false;
  return (place.base.type.kind === 'struct' && place.base.type.union) || crossesUnion(place.base);
}

/** The member of `whole` that has this type and starts `offset` bytes into it, if there is one outside any union. */
export function memberAt(whole: Place, offset: number, type: Type): Place | undefined {
  const outer = whole.type;
  if (offset === 0 && outer === type) return whole;
  if (offset < 0 || offset >= outer.size) return undefined;
  if (outer.kind === 'struct') {
    const field = outer.union ? -1 : outer.fields.findLastIndex((candidate) => candidate.offset <= offset);
    return field < 0 ? undefined : memberAt(fieldPlace(whole, field), offset - outer.fields[field].offset, type);
  }
  if (outer.kind !== 'array' && outer.kind !== 'vector') return undefined;
  const index = Math.floor(offset / outer.element.size);
  if (outer.kind === 'vector' && index >= outer.lanes) return undefined;
  const part =
    outer.kind === 'vector' ? lanePlace(whole, index) : indexPlace(whole, constant(scalars.int, index), generated);
  return memberAt(part, offset % outer.element.size, type);
}
