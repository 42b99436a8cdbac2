/**
 * Finds the top-level declarations of a shader that has compiled. The driver's own reflection will not do: it forgets
 * instance names, and which unused declarations it drops differs from one driver to the next.
 */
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

const TOKEN = /gl_WorkGroupSize\s*\.\s*[xyz]\b|\w+|<<|>>|\S/g;
const QUALIFIER =
  /^(?:buffer|uniform|shared|const|in|struct|readonly|writeonly|coherent|volatile|restrict|precise|precision|(?:high|medium|low)p)$/;
const DEPTH_CHANGES: Readonly<Record<string, number>> = { '(': 1, '[': 1, '{': 1, ')': -1, ']': -1, '}': -1 };

/** `macros` are those that the driver predefines. */
export function findDeclarations(text: string, macros: Readonly<Record<string, string>>): Declarations {
  // The library knows neither the empty directive nor token pasting.
  const expanded = preprocess(`${text.replace(/^[ \t]*#[ \t]*$/gm, '')}\n`, { defines: macros }).replace(
    /\s*##\s*/g,
    '',
  );
  const tokens = (expanded.match(TOKEN) ?? []).map((token) => token.replace(/\s/g, ''));
  const structs = new Map<string, Variable[]>();
  const usedNames = new Set<string>();

  /** Takes one declaration from the front of `rest`. */
  function takeDeclaration(rest: string[]): Declaration[] {
    const qualifiers = takeQualifiers(rest);
    const type = rest[0] === '{' ? `struct${structs.size}` : rest[0] === ';' ? '' : (rest.shift() ?? '');
    const members = rest[0] === '{' ? takeAll(takeEnclosed(rest)) : undefined;
    const typeLengths = takeLengths(rest);
    if (rest[1] === '(') {
      rest.shift();
      takeEnclosed(rest);
      const body = rest[0] === '{' ? takeEnclosed(rest) : [];
      for (const [i, word] of body.entries()) if (body[i - 1] !== '.') usedNames.add(word);
      return [];
    }
    if (members && qualifiers.has('struct')) structs.set(type, members);
    const common = { type, qualifiers, members: qualifiers.has('struct') ? undefined : members };
    return takeList(rest, ';').map(([name = '', ...tail]) => {
      const lengths = [...takeLengths(tail), ...typeLengths];
      return { ...common, name, lengths, initializer: tail.slice(1) };
    });
  }

  function takeAll(rest: string[]): Declaration[] {
    const all: Declaration[] = [];
    while (rest.length > 0) all.push(...takeDeclaration(rest));
    return all;
  }

  return { declarations: takeAll(tokens), structs, usedNames };
}

function takeQualifiers(rest: string[]): Map<string, string[]> {
  const qualifiers = new Map<string, string[]>();
  while (rest[0] === 'layout' || QUALIFIER.test(rest[0])) {
    const word = rest.shift() as string;
    const entries = word === 'layout' ? takeList(takeEnclosed(rest)) : [[word]];
    for (const [name, , ...value] of entries) qualifiers.set(name, value);
  }
  return qualifiers;
}

function takeLengths(rest: string[]): string[][] {
  const lengths: string[][] = [];
  while (rest[0] === '[') lengths.push(takeEnclosed(rest));
  return lengths;
}

/** Takes a pair of brackets, and gives what they hold. */
function takeEnclosed(rest: string[]): string[] {
  let depth = 0;
  const end = rest.findIndex((token) => {
    depth += depthChange(token);
    return depth === 0;
  });
  return rest.splice(0, end < 0 ? rest.length : end + 1).slice(1, -1);
}

/** Takes tokens through `terminator`, and splits them at the commas outside brackets. */
function takeList(rest: string[], terminator?: string): string[][] {
  const items: string[][] = [[]];
  let depth = 0;
  for (let token = rest.shift(); token && token !== terminator; token = rest.shift()) {
    depth += depthChange(token);
    if (token === ',' && depth === 0) items.push([]);
    else items[items.length - 1].push(token);
  }
  return items;
}

function depthChange(token: string): number {
  return token.length === 1 ? (DEPTH_CHANGES[token] ?? 0) : 0;
}
