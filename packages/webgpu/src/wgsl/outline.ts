/** Finds a module's top-level declarations and where their parts lie, for reflection and for rewriting. */
import { type TextToken, TokenReader, tokenize } from '@kernelport/core/plugin';

/** `@name(operands)`, and its extent in the text. */
export interface Attribute {
  readonly name: string;
  readonly operands: readonly TextToken[];
  readonly start: number;
  readonly end: number;
}

/** Something with a name and perhaps a type: a declaration, a struct's member or a function's parameter. */
export interface Member {
  readonly attributes: readonly Attribute[];
  readonly name: TextToken;
  readonly type: readonly TextToken[];
}

export interface Declaration extends Member {
  readonly keyword: 'alias' | 'const' | 'fn' | 'override' | 'struct' | 'var';
  /** A variable's address space and access mode. */
  readonly qualifiers: readonly string[];
  /** A struct's members, or a function's parameters. */
  readonly members: readonly Member[];
  /** What follows `=`, or a function's body. */
  readonly body: readonly TextToken[];
}

/** A module's declarations by name, in the order of the text. */
export type Outline = ReadonlyMap<string, Declaration>;

const KEYWORDS: readonly string[] = ['alias', 'const', 'fn', 'override', 'struct', 'var'];

export function tokenizeWgsl(text: string): TextToken[] {
  return tokenize(text, { nestedComments: true });
}

/** One build asks for the same outline at several steps. It is held weakly, since a large module's is large. */
let latest: WeakRef<{ readonly text: string; readonly outline: Outline }> | undefined;

/** Takes any text, and makes what it can of it. */
export function outlineOf(text: string): Outline {
  const last = latest?.deref();
  if (last?.text === text) return last.outline;
  const outline = readOutline(text);
  latest = new WeakRef({ text, outline });
  return outline;
}

function readOutline(text: string): Outline {
  const reader = new TokenReader(tokenizeWgsl(text));
  const outline = new Map<string, Declaration>();
  while (!reader.done) {
    const attributes = readAttributes(reader);
    if (KEYWORDS.includes(reader.peek())) {
      const declaration = readDeclaration(reader, attributes);
      outline.set(declaration.name.text, declaration);
    } else {
      reader.until(';');
      reader.next();
    }
  }
  return outline;
}

export function attributeOf(member: Member, name: string): Attribute | undefined {
  return member.attributes.find((attribute) => attribute.name === name);
}

function readAttributes(reader: TokenReader): Attribute[] {
  const attributes: Attribute[] = [];
  while (reader.peek() === '@') {
    const { start } = reader.next();
    const name = reader.next();
    const list = reader.enclosed('(');
    attributes.push({ name: name.text, operands: list.slice(1, -1), start, end: (list.at(-1) ?? name).end });
  }
  return attributes;
}

function readDeclaration(reader: TokenReader, attributes: readonly Attribute[]): Declaration {
  const keyword = reader.next().text as Declaration['keyword'];
  const qualifiers = reader.inside('<').flatMap(({ text }) => (text === ',' ? [] : text));
  const head = { keyword, attributes, qualifiers, name: reader.next() };
  if (keyword === 'struct') return { ...head, type: [], members: readMembers(reader.inside('{')), body: [] };
  if (keyword === 'fn') {
    const members = readMembers(reader.inside('('));
    reader.until('{');
    return { ...head, type: [], members, body: reader.inside('{') };
  }
  const type = reader.accept(':') ? reader.until('=', ';') : [];
  return { ...head, type, members: [], body: reader.accept('=') ? reader.until(';') : [] };
}

function readMembers(tokens: readonly TextToken[]): Member[] {
  const reader = new TokenReader(tokens);
  const members: Member[] = [];
  while (!reader.done) {
    const attributes = readAttributes(reader);
    const name = reader.next();
    reader.accept(':');
    // A type may hold commas itself, so it ends only at a comma before the next member.
    const type = reader.until(',');
    while (reader.peek(1) !== '' && reader.peek(1) !== '@' && reader.peek(2) !== ':') {
      type.push(reader.next(), ...reader.until(','));
    }
    reader.accept(',');
    members.push({ attributes, name, type });
  }
  return members;
}
