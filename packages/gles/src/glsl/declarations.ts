/**
 * Finds the top-level declarations of a shader that has compiled. The driver's own reflection will not do: it forgets
 * instance names, and which unused declarations it drops differs from one driver to the next.
 */
import { type TextToken, TokenReader, tokenize } from '@kernelport/core/plugin';
import { preprocess } from '@shaderfrog/glsl-parser/preprocessor/index.js';

/** A name with its type. Each of `lengths` is the expression in one pair of brackets, outermost first. */
export interface Variable {
  readonly name: string;
  readonly type: string;
  readonly lengths: readonly (readonly string[])[];
  readonly initializer: readonly string[];
  /** Qualifiers, and the names in `layout(…)` with their values. */
  readonly qualifiers: ReadonlyMap<string, readonly string[]>;
}

/** A variable, or a block: that has `members`, its block name as `type`, and perhaps no `name`. */
export interface Declaration extends Variable {
  readonly members?: readonly Variable[];
}

export interface Declarations {
  readonly declarations: readonly Declaration[];
  readonly structs: ReadonlyMap<string, readonly Variable[]>;
  /** The words in the bodies of functions. */
  readonly usedNames: ReadonlySet<string>;
}

const QUALIFIER =
  /^(?:buffer|uniform|shared|const|in|struct|readonly|writeonly|coherent|volatile|restrict|precise|precision|(?:high|medium|low)p)$/;

/** `macros` are those that the driver predefines. */
export function findDeclarations(text: string, macros: Readonly<Record<string, string>>): Declarations {
  // The library knows neither the empty directive nor token pasting.
  const expanded = preprocess(`${text.replace(/^[ \t]*#[ \t]*$/gm, '')}\n`, { defines: macros }).replace(
    /\s*##\s*/g,
    '',
  );
  const structs = new Map<string, Variable[]>();
  const usedNames = new Set<string>();

  function readDeclaration(reader: TokenReader): Declaration[] {
    const qualifiers = readQualifiers(reader);
    const type = reader.peek() === '{' ? `struct${structs.size}` : reader.peek() === ';' ? '' : reader.next().text;
    const members = reader.peek() === '{' ? readAll(reader.inside('{')) : undefined;
    const typeLengths = readLengths(reader);
    if (reader.peek(1) === '(') {
      reader.until('{', ';');
      const body = wordsOf(reader.inside('{'));
      for (const [i, word] of body.entries()) if (body[i - 1] !== '.') usedNames.add(word);
      return [];
    }
    if (members && qualifiers.has('struct')) structs.set(type, members);
    const common = { type, qualifiers, members: qualifiers.has('struct') ? undefined : members };
    const declarations: Declaration[] = [];
    do {
      const name = reader.peek() === ';' ? '' : reader.next().text;
      const lengths = [...readLengths(reader), ...typeLengths];
      reader.accept('=');
      declarations.push({ ...common, name, lengths, initializer: wordsOf(reader.until(',', ';')) });
    } while (reader.next().text === ',');
    return declarations;
  }

  function readAll(tokens: readonly TextToken[]): Declaration[] {
    const all: Declaration[] = [];
    for (const reader = new TokenReader(tokens); !reader.done; ) all.push(...readDeclaration(reader));
    return all;
  }

  return { declarations: readAll(tokenize(expanded)), structs, usedNames };
}

function wordsOf(tokens: readonly TextToken[]): string[] {
  return tokens.map(({ text }) => text);
}

function readQualifiers(reader: TokenReader): Map<string, string[]> {
  const qualifiers = new Map<string, string[]>();
  while (reader.peek() === 'layout' || QUALIFIER.test(reader.peek())) {
    const word = reader.next().text;
    if (word !== 'layout') qualifiers.set(word, []);
    for (const list = new TokenReader(word === 'layout' ? reader.inside('(') : []); !list.done; list.next()) {
      const [name, , ...value] = wordsOf(list.until(','));
      qualifiers.set(name, value);
    }
  }
  return qualifiers;
}

function readLengths(reader: TokenReader): string[][] {
  const lengths: string[][] = [];
  while (reader.peek() === '[') lengths.push(wordsOf(reader.inside('[')));
  return lengths;
}
