/** Finds a module's top-level declarations and where their parts lie, for reflection and for rewriting. */
import { Cursor, endOf, type Token, tokenize } from './tokens.js';

/** `@name(operands)`, and its extent in the text. */
export interface Attribute {
  readonly name: string;
  readonly operands: readonly Token[];
  readonly start: number;
  readonly end: number;
}

/** Something with a name and perhaps a type: a declaration, a struct's member or a function's parameter. */
export interface Member {
  readonly attributes: readonly Attribute[];
  readonly name: Token;
  readonly type: readonly Token[];
}

export interface Declaration extends Member {
  readonly keyword: 'alias' | 'const' | 'fn' | 'override' | 'struct' | 'var';
  /** A variable's address space and access mode. */
  readonly qualifiers: readonly string[];
  /** A struct's members, or a function's parameters. */
  readonly members: readonly Member[];
  /** What follows `=`, or a function's body. */
  readonly body: readonly Token[];
}

/** A module's declarations by name, in the order of the text. */
export type Outline = ReadonlyMap<string, Declaration>;

const KEYWORDS: readonly string[] = ['alias', 'const', 'fn', 'override', 'struct', 'var'];

/** Takes any text, and makes what it can of it. */
export function outlineOf(text: string): Outline {
  const cursor = new Cursor(tokenize(text));
  const outline = new Map<string, Declaration>();
  while (!cursor.done) {
    const attributes = readAttributes(cursor);
    if (KEYWORDS.includes(cursor.peek())) {
      const declaration = readDeclaration(cursor, attributes);
      outline.set(declaration.name.text, declaration);
    } else {
      cursor.until(';');
      cursor.next();
    }
  }
  return outline;
}

export function attributeOf(member: Member, name: string): Attribute | undefined {
  return member.attributes.find((attribute) => attribute.name === name);
}

function readAttributes(cursor: Cursor): Attribute[] {
  const attributes: Attribute[] = [];
  while (cursor.peek() === '@') {
    const { start } = cursor.next();
    const name = cursor.next();
    const list = cursor.enclosed('(');
    attributes.push({ name: name.text, operands: list.slice(1, -1), start, end: endOf(list.at(-1) ?? name) });
  }
  return attributes;
}

function readDeclaration(cursor: Cursor, attributes: readonly Attribute[]): Declaration {
  const keyword = cursor.next().text as Declaration['keyword'];
  const qualifiers = cursor.inside('<').flatMap(({ text }) => (text === ',' ? [] : text));
  const head = { keyword, attributes, qualifiers, name: cursor.next() };
  if (keyword === 'struct') return { ...head, type: [], members: readMembers(cursor.inside('{')), body: [] };
  if (keyword === 'fn') {
    const members = readMembers(cursor.inside('('));
    cursor.until('{');
    return { ...head, type: [], members, body: cursor.inside('{') };
  }
  const type = cursor.accept(':') ? cursor.until('=', ';') : [];
  return { ...head, type, members: [], body: cursor.accept('=') ? cursor.until(';') : [] };
}

function readMembers(tokens: readonly Token[]): Member[] {
  const cursor = new Cursor(tokens);
  const members: Member[] = [];
  while (!cursor.done) {
    const attributes = readAttributes(cursor);
    const name = cursor.next();
    cursor.accept(':');
    // A type may hold commas itself, so it ends only at a comma before the next member.
    const type = cursor.until(',');
    while (cursor.peek(1) !== '' && cursor.peek(1) !== '@' && cursor.peek(2) !== ':') {
      type.push(cursor.next(), ...cursor.until(','));
    }
    cursor.accept(',');
    members.push({ attributes, name, type });
  }
  return members;
}
