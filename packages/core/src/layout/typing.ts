/**
 * What the type checker knows of a buffer's elements; nothing here exists at run time. An **element** is a type's name
 * such as `'float4'`, or for a struct an object with an element for each field, where `E[]` is an array of `E`.
 * A union's fields are optional. It is `never` where it is not known, and every check then passes.
 *
 * The checks refuse only what is sure to fail at run time. So they let through a value whose type is wide or generic,
 * and any buffer can be assigned to a variable that held one with other elements.
 */
import type { ArrayType, Facts, ScalarName, StructType, TypeName } from '../contract/data-type.js';
import type { ArrayFor, ScalarArrays, TypedArray } from './arrays.js';
import type { Value } from './values.js';

/** A struct with more fields is no subtype of one with fewer, since it has more names. */
type Exactly<Element> = Element extends string ? Element : { fields: Element; names: keyof Element };

/** Has elements of the type `Element`. Methods compare their parameters both ways, so a wider type passes too. */
export interface Holding<Element> {
  readonly '~element'?: { is?(element: Exactly<Element>): void };
}

/** The element of a struct made from these members. */
export type FieldsOf<Members> = string extends keyof Members
  ? never
  : { -readonly [Name in keyof Members]: ElementOf<Members[Name]> };

export type ElementOf<Type> = Type extends string
  ? Type
  : Type extends StructType<infer Fields>
    ? Fields
    : Type extends ArrayType<infer Item>
      ? Item[]
      : never;

/** The scalar that each typed array holds, by the name of its class. */
type ScalarsByClass = { Uint8ClampedArray: 'uchar' } & {
  [Name in Exclude<ScalarName, 'half'> as ScalarArrays[Name][typeof Symbol.toStringTag]]: Name;
};

export type ScalarOf<T extends TypedArray> = ScalarsByClass[T[typeof Symbol.toStringTag]];

/** A list of each length that a vector can have. */
interface Lists<C> {
  2: [C, C];
  3: [C, C, C];
  4: [C, C, C, C];
  8: [C, C, C, C, C, C, C, C];
  16: [C, C, C, C, C, C, C, C, C, C, C, C, C, C, C, C];
}

type Length = keyof Lists<unknown>;
type ListOf<Name, Component> = {
  [N in Length]: Name extends `${ScalarName}${N}` ? Lists<Component>[N] : never;
}[Length];

/** What `unpack` gives for an element. */
export type ValueOf<Element> = [Element] extends [never]
  ? Value
  : Element extends string
    ? Shaped<Element, Element extends `${'u' | ''}long${string}` ? bigint : number>
    : Element extends readonly (infer Item)[]
      ? ValueOf<Item>[]
      : { [Name in keyof Element]-?: ValueOf<Required<Element>[Name]> };

type Shaped<Name, Component> = Name extends ScalarName ? Component : ListOf<Name, Component>;

/** What can be packed as an element. A matrix may be one flat list. */
type InputOf<Element> = [Element] extends [never]
  ? Value
  : Element extends string
    ? ShapedInput<Element, Element extends `${'half' | 'float' | 'double'}${string}` ? number : number | bigint>
    : Element extends readonly (infer Item)[]
      ? ArrayLike<InputOf<Item>> | ArrayLike<number | bigint>
      : { readonly [Name in keyof Element]: InputOf<Element[Name]> };

/** A list that is written out has a property `0`, and so must have the right length. Any other list passes. */
type ShapedInput<Name, Component> = Name extends ScalarName
  ? Component
  : Readonly<ListOf<Name, Component>> | (ArrayLike<Component> & { readonly 0?: never }) | TypedArray;

/** Whether a type has room for any fields, or is that of values for other types too. */
type MayBeAnything<Given> = Given extends number | bigint | ArrayLike<unknown>
  ? true
  : Record<string, never> extends Given
    ? true
    : false;

/** The type `Given` of a value for a struct, unless it shows that the value lacks a field or has a wrong one. */
export type StructInput<Fields, Given> = [Fields] extends [never]
  ? Value
  : true extends MayBeAnything<Given>
    ? Given
    : [Given, keyof Given] extends [InputOf<Fields>, keyof Fields]
      ? Given
      : InputOf<NoInfer<Fields>>;

/** A typed array by the name of its class. Inferring `Name` from a generic array gives all that it may be. */
type ArrayNamed<Name> = { readonly [Symbol.toStringTag]?: Name };

/** What the type checker knows of a buffer. One that reads as bytes, unless it is of `uchar`, takes any array. */
export type BufferFacts<T, Element> = Facts<{
  is(element: Exactly<Element>): void;
  readonly fields: Element & object;
  readonly arrays: [Element] extends [never]
    ? T extends Uint8Array
      ? TypedArray
      : T
    : Element extends string
      ? T
      : TypedArray;
}>;

/** A buffer, as the `this` of a method that infers the names of the arrays that it takes, and its struct's fields. */
export type Taking<Names, Fields = unknown> = {
  readonly '~element'?: { readonly arrays?: ArrayNamed<Names>; readonly fields?: Fields };
};

/** No array or buffer has this type. It is here for TypeScript's messages to name. */
type MustBe<T> = { readonly mustBe: T };

type Alike<Names> =
  Names | (Names extends 'Uint8Array' ? 'Uint8ClampedArray' : Names extends 'Uint16Array' ? 'Float16Array' : never);

/** An array of one of the classes `Given`, if a buffer that takes the arrays `Names` may take that. */
export type ArrayInput<Names, Given> = ArrayNamed<Given> &
  (string extends Names | Given
    ? unknown
    : [Given & (Alike<Names> | 'DataView')] extends [never]
      ? MustBe<Names>
      : unknown);

/** A buffer that one which takes the arrays `Names`, and has elements of the type `Element`, can be copied into. */
export type CopyTarget<Element, Names, Given> = Holding<Element> &
  Taking<Given> &
  (string extends Names | Given ? unknown : [Given & Names] extends [never] ? MustBe<Names> : unknown);

/** The names that a buffer's elements may have where a kernel wants `Name`: that one, or that of its components. */
export type WithComponent<Name> = Name | { [S in ScalarName]: Name extends `${S}${number}` ? S : never }[ScalarName];

/** The array of a named type, over any kind of memory. */
export type ArrayOf<Name extends TypeName> = Extract<TypedArray, Pick<ArrayFor<Name>, typeof Symbol.toStringTag>>;

/** An `ArrayBuffer`. Under the older declarations of that type, any typed array would pass for one. */
export type RawBytes = ArrayBufferLike & { readonly buffer?: never };
