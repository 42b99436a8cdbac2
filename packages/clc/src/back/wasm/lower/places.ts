/** Reading, writing and pointing to places. */

import {
  type ArrayType,
  type Location,
  libraryFile,
  type Place,
  rootOf,
  type Type,
  type Variable,
  type VectorType,
  vectorOf,
} from '../../../ir/index.js';
import { fieldOf, stepOffset } from '../../../transform/places.js';
import type { AccessSite } from '../abi.js';
import type { Register, Value } from '../flat/nodes.js';
import { constant, construct, slotAddress, swizzle, uint, withLane } from '../flat/values.js';
import { copyObject, loadValue, storeValue } from './memory.js';
import { isSimple, type Scope } from './scope.js';

type Access = AccessSite['access'];

function innermostElement(type: Type): Type {
  return type.kind === 'array' ? innermostElement(type.element) : type;
}

export function addressOfVariable(scope: Scope, variable: Variable): Value {
  const { module, context } = scope.fn;
  if (variable.space === 'local') return context.address(module.localOffset(variable));
  if (variable.space === 'constant') return uint(module.options.addressOfConstant(variable));
  return (scope.bindings.get(variable) as { address: Value }).address;
}

/** The place as a message names it: `tile[]`, `particle.position`. */
function nameOf(place: Place): string {
  if (place.kind === 'variable') return place.variable.name;
  if (place.kind === 'field') return `${nameOf(place.base)}.${fieldOf(place).name}`;
  if (place.kind !== 'deref') return `${nameOf(place.base)}[]`;
  const pointer = place.pointer.kind === 'offset' ? place.pointer.pointer : place.pointer;
  return `${pointer.kind === 'load' ? nameOf(pointer.place) : ''}[]`;
}

function locationOf(place: Place): Location | undefined {
  return place.kind === 'field' || place.kind === 'lane' ? locationOf(place.base) : place.location;
}

/** Without `access`, the pointer is only taken, and may lie past the end of an array. */
export function pointerToPlace(scope: Scope, place: Place, access?: Access): Value {
  const { pointers } = scope;
  switch (place.kind) {
    case 'variable': {
      const { name, space, type, location } = place.variable;
      // What the group functions keep in local memory is not the user's to get wrong.
      if (space === 'local' && location.file === libraryFile)
        return pointers.to(addressOfVariable(scope, place.variable));
      const object = { name, space, elementBytes: innermostElement(type).size, extent: { bytes: type.size } };
      return pointers.to(addressOfVariable(scope, place.variable), object);
    }
    case 'deref':
      return scope.value(place.pointer);
    case 'field':
    case 'lane':
      return pointers.offset(pointerToPlace(scope, place.base, access), uint(stepOffset(place)), 1);
    case 'index': {
      const array = pointerToPlace(scope, place.base, access);
      const { length } = place.base.type as ArrayType;
      let index = scope.value(place.index);
      // A whole variable is checked as an object, and an array of one often stands for one of any length.
      if (access && place.base.kind !== 'variable' && length > 1) {
        const position = scope.userLocation(place.location);
        const space = place.space === 'generic' ? undefined : place.space;
        index = pointers.subscript(index, { position, access, name: nameOf(place.base), space, length });
      }
      return pointers.offset(array, index, place.type.size);
    }
  }
}

/** The address at which to make an access of the `part` of a place that `pointer` leads to. */
function accessPart(scope: Scope, place: Place, access: Access, pointer: Value, part: Type, onlyStores = false): Value {
  const root = rootOf(place);
  return scope.pointers.access(pointer, {
    position: scope.userLocation(locationOf(place)),
    access,
    bytes: part.kind === 'vector' ? part.lanes * part.element.size : part.size,
    aggregate: !isSimple(part),
    onlyStores,
    volatile: root.kind === 'deref' && root.volatile,
  });
}

/** The address at which to make an access of a whole place. */
export function accessPlace(scope: Scope, place: Place, access: Access, onlyStores = false): Value {
  return accessPart(scope, place, access, pointerToPlace(scope, place, access), place.type, onlyStores);
}

function heldValue(scope: Scope, place: Place): Value | undefined {
  const binding = place.kind === 'variable' ? scope.bindings.get(place.variable) : undefined;
  return binding && 'value' in binding ? binding.value : undefined;
}

/** A lane of a private vector is reached through the whole of it, so that the vector can live in a register. */
function isReachedWhole(scope: Scope, vector: Place): boolean {
  if (heldValue(scope, vector)) return true;
  return vector.space === 'private' && !(scope.fn.module.options.checked && rootOf(vector).kind === 'deref');
}

/**
 * Reads some lanes of a vector. Where accesses are checked it touches no other lane, which may be unwritten, in use by
 * another item, or past the end of a buffer.
 */
export function readLanes(scope: Scope, vector: Place, lanes: readonly number[]): Value {
  const { builder, pointers, fn } = scope;
  if (isReachedWhole(scope, vector) || (lanes.length > 1 && !fn.module.options.checked)) {
    return swizzle(readPlace(scope, vector), lanes);
  }
  const { element } = vector.type as VectorType;
  const needed = [...new Set(lanes)].sort((a, b) => a - b);
  const start = pointerToPlace(scope, vector, 'read');
  const pointer = needed.length > 1 ? builder.keep(start) : start;
  const parts = consecutiveRuns(needed).map(({ first, length }) => {
    const type = vectorOf(element, length);
    const address = accessPart(scope, vector, 'read', pointers.offset(pointer, uint(first), element.size), type);
    return loadValue(scope, type, address);
  });
  const picks = lanes.map((lane) => needed.indexOf(lane));
  return swizzle(construct(parts), picks);
}

/** Groups ascending numbers into runs without gaps. */
function consecutiveRuns(numbers: readonly number[]): { first: number; length: number }[] {
  const runs: { first: number; length: number }[] = [];
  for (const number of numbers) {
    const last = runs.at(-1);
    if (last && last.first + last.length === number) last.length++;
    else runs.push({ first: number, length: 1 });
  }
  return runs;
}

export function readPlace(scope: Scope, place: Place): Value {
  const { type } = place;
  if (place.kind === 'lane') return readLanes(scope, place.base, [place.lane]);
  if (!isSimple(type)) {
    const copy = scope.temporary(type);
    copyObject(scope.builder, type, copy, accessPlace(scope, place, 'read'));
    return copy;
  }
  const initializer = place.kind === 'variable' ? place.variable.initializer : undefined;
  if (initializer) return scope.value(initializer);
  return heldValue(scope, place) ?? loadValue(scope, type, accessPlace(scope, place, 'read'));
}

export function writePlace(scope: Scope, place: Place, value: Value): void {
  const held = heldValue(scope, place);
  if (held) {
    scope.builder.set(held as Register, value);
  } else if (place.kind === 'lane' && isReachedWhole(scope, place.base)) {
    writePlace(scope, place.base, withLane(readPlace(scope, place.base), place.lane, value));
  } else if (isSimple(place.type)) {
    const kept = scope.builder.keep(value);
    storeValue(scope, place.type, accessPlace(scope, place, 'write'), kept);
  } else {
    copyObject(scope.builder, place.type, accessPlace(scope, place, 'write'), value);
  }
}

/** Puts a private variable in a register, or in memory if its address is needed, with its first value if it has one. */
export function declare(scope: Scope, variable: Variable, value?: Value): void {
  const { builder, bindings, fn, inventory } = scope;
  const { type } = variable;
  if (isSimple(type) && !inventory.addressed.has(variable)) {
    const initial = value ?? constant(fn.registerType(type), 0);
    bindings.set(variable, {
      value: inventory.assigned.has(variable) ? builder.variable(initial) : builder.keep(initial),
    });
    return;
  }
  const address = slotAddress(fn.module.footprint(variable));
  bindings.set(variable, { address });
  if (!value) return;
  if (isSimple(type)) storeValue(scope, type, address, value);
  else copyObject(builder, type, address, value);
}
