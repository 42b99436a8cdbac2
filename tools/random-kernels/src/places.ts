/** Random paths into the variables in scope: fields, elements and lanes. */
import type { Place, Scope } from './scope.js';
import { type Numeric, type Struct, withLanes } from './types.js';

/** Gives an unsigned expression for an index. */
type IndexMaker = () => string;

function partOf(scope: Scope, place: Place, index?: IndexMaker): Place {
  const { random } = scope.state;
  const { text, type } = place;
  if (type.kind === 'numeric') return place;
  if (type.kind === 'array') {
    const at = index && random.chance(60) ? `${index()} % ${type.length}` : random.between(0, type.length - 1);
    return { ...place, text: `${text}[${at}]`, type: type.element };
  }
  const field = random.between(0, type.fields.length - 1);
  const addressable = place.addressable && type.kind === 'struct';
  return { ...place, text: `${text}.f${field}`, type: type.fields[field], addressable };
}

export function numericIn(scope: Scope, root: Place, index?: IndexMaker): Place<Numeric> {
  let place = root;
  while (place.type.kind !== 'numeric') place = partOf(scope, place, index);
  return place as Place<Numeric>;
}

/** The root or a part of it that a pointer can have as its target. */
export function targetIn(scope: Scope, root: Place, index?: IndexMaker): Place<Numeric | Struct> {
  let place = root;
  while (place.type.kind === 'array' || (place.type.kind === 'struct' && scope.state.random.chance(60))) {
    place = partOf(scope, place, index);
  }
  return place as Place<Numeric | Struct>;
}

/** A target of the type of `like` that `accepts`, if a few tries find one. */
export function findLike(
  scope: Scope,
  like: Place<Numeric | Struct>,
  accepts: (found: Place) => boolean,
): Place | undefined {
  for (let attempt = 0; attempt < 30; attempt++) {
    const found = targetIn(scope, scope.state.random.pick(scope.places));
    if (found.type.name === like.type.name && found.text !== like.text && accepts(found)) return found;
  }
  return undefined;
}

/** Another target for a pointer that was made for `like`. */
export function findTarget(scope: Scope, like: Place<Numeric | Struct>): Place | undefined {
  return findLike(scope, like, ({ space, writable }) => space === like.space && (writable || !like.writable));
}

/** Some lanes of a vector, none of them twice. */
export function lanesIn(scope: Scope, place: Place<Numeric>): Place<Numeric> {
  const { random } = scope.state;
  const { lanes } = place.type;
  const pick = (selector: string, count: number) => {
    return { ...place, text: `${place.text}.${selector}`, type: withLanes(place.type, count), addressable: false };
  };
  if (lanes !== 3 && random.chance(30)) return pick(random.pick(['lo', 'hi', 'even', 'odd']), lanes / 2);
  const unused = [...(lanes > 4 ? '0123456789abcdef' : 'xyzw').slice(0, lanes)];
  const chosen = random.list(1, Math.min(lanes, 4), () => unused.splice(random.between(0, unused.length - 1), 1));
  return pick((lanes > 4 ? 's' : '') + chosen.join(''), chosen.length);
}
