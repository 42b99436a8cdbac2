/** Random structs, variables and pointers. Each variable is initialised, and each pointer outlived by its target. */
import { condition, expression, index, initializer } from './expressions.js';
import { findTarget, numericIn, targetIn } from './places.js';
import { type Place, type ProgramState, pointerDeclarator, type Scope, variable } from './scope.js';
import {
  type ArrayType,
  declarator,
  type Numeric,
  numeric,
  randomArray,
  randomNumeric,
  randomView,
  type Struct,
  type Type,
} from './types.js';

/** Four fields of at most 128 bytes. The fields of a nested struct have at most 32. */
export const MAX_STRUCT_BYTES = 512;

function declareFields(state: ProgramState, kind: Struct['kind'], fields: Type[]): Struct {
  const name = state.globalName(kind === 'union' ? 'Union' : 'Struct');
  const members = fields.map((field, k) => `${declarator(field, `f${k}`)};`);
  state.declarations.push(`typedef ${kind} { ${members.join(' ')} } ${name};`);
  const struct = { kind, name, fields };
  state.structs.push(struct);
  return struct;
}

export function declareStruct(state: ProgramState, mayNest: boolean): Struct {
  const { random } = state;
  const unionBits = random.pick([64, 128]);
  const views = () => [
    numeric('unsigned', 32, unionBits / 32),
    ...random.list(1, 2, () => randomView(random, unionBits)),
  ];
  const field = () =>
    random.choose<Type>(
      [5, () => (mayNest ? randomNumeric(state) : randomNumeric(state, random.between(1, 4)))],
      [2, () => (mayNest ? randomArray(state) : randomArray(state, 1))],
      [1, () => declareFields(state, 'union', views())],
      [mayNest ? 1 : 0, () => declareStruct(state, false)],
    );
  return declareFields(state, 'struct', random.list(2, 4, field));
}

export function randomType(state: ProgramState): Type {
  const { random, structs } = state;
  return random.choose<Type>(
    [8, () => randomNumeric(state)],
    [2, () => randomArray(state)],
    [2, () => random.pick(structs)],
    [1, () => ({ kind: 'array', element: random.pick(structs), length: 2 })],
  );
}

/** Declares a private variable with a value that has already been written out. */
export function declare(scope: Scope, type: Type, value: string): string {
  const name = scope.state.localName('v');
  scope.places.push(variable(name, type));
  return `${declarator(type, name)} = ${value};`;
}

export function randomValue(scope: Scope, type: Type): string {
  return initializer(scope, type, (part) => expression(scope, part, type.kind === 'numeric' ? 2 : 0));
}

export function randomTarget(scope: Scope): Place<Numeric | Struct> {
  return targetIn(scope, scope.state.random.pick(scope.places), () => index(scope));
}

/** A pointer to one of two targets, chosen at run time by an expression or by a later assignment. */
function pointerToEither(scope: Scope, name: string): string {
  const target = randomTarget(scope);
  const other = findTarget(scope, target) ?? target;
  const [declared, test] = [pointerDeclarator(target, name), condition(scope, 1)];
  scope.places.push({ ...target, text: `(*${name})` });
  return scope.state.random.chance(50)
    ? `${declared} = ${test} ? &${target.text} : &${other.text};`
    : `${declared} = &${target.text};\nif (${test}) ${name} = &${other.text};`;
}

/** A pointer some way into an array, reached by arithmetic. */
function pointerIntoArray(scope: Scope, name: string, array: Place<ArrayType>): string {
  const { element, length } = array.type;
  const slack = scope.state.random.between(1, length - 1);
  const start = `${array.text} + ${slack} - ${index(scope)} % ${slack + 1}`;
  scope.places.push({ ...array, text: name, type: { ...array.type, length: length - slack } });
  return `${pointerDeclarator({ ...array, type: element }, name)} = ${start};`;
}

/** The bytes of an integer, which any type allows. A vector of three has a fourth lane that is not defined. */
function pointerToBytes(scope: Scope, name: string, target: Place<Numeric>): string {
  const bytes = { ...target, type: numeric('unsigned', 8) };
  const length = (target.type.bits / 8) * target.type.lanes;
  scope.places.push({ ...target, text: name, type: { kind: 'array', element: bytes.type, length } });
  return `${pointerDeclarator(bytes, name)} = (${pointerDeclarator(bytes, '')})&${target.text};`;
}

export function declarePointer(scope: Scope): string {
  const { random } = scope.state;
  const name = scope.state.localName('p');
  const arrays = scope.places.filter((place): place is Place<ArrayType> => {
    return place.type.kind === 'array' && place.type.length > 1;
  });
  const number = numericIn(scope, random.pick(scope.places));
  return random.choose(
    [3, () => pointerToEither(scope, name)],
    [arrays.length > 0 ? 1 : 0, () => pointerIntoArray(scope, name, random.pick(arrays))],
    [number.addressable && number.type.family !== 'float' ? 1 : 0, () => pointerToBytes(scope, name, number)],
  );
}
