import type { Declaration, Outline } from './outline.js';

const LOCAL_KEYWORDS: readonly string[] = ['let', 'var', 'const'];

interface Scope {
  readonly names: Set<string>;
  /** The scope of a `for` statement's own variable, which ends with the loop's body. */
  readonly isLoopHeader: boolean;
}

/** The declarations that an entry point reaches, itself included: WGSL's "statically accessed". */
export function reachedFrom(entryPoint: Declaration, outline: Outline): Set<Declaration> {
  const reached = new Set([entryPoint]);
  for (const declaration of reached) {
    if (declaration.keyword !== 'fn') continue;
    for (const name of freeNames(declaration)) {
      const target = outline.get(name);
      if (target) reached.add(target);
    }
  }
  return reached;
}

/** The words in a function's body that are neither its own variables nor members. */
function freeNames({ members, body }: Declaration): Set<string> {
  const free = new Set<string>();
  const scopes: Scope[] = [{ names: new Set(members.map(({ name }) => name.text)), isLoopHeader: false }];
  // A local is not yet in scope in its own initializer.
  let declared: string | undefined;
  for (let i = 0; i < body.length; i++) {
    const { text } = body[i];
    if (text === '{' || text === 'for') {
      scopes.push({ names: new Set(), isLoopHeader: text === 'for' });
    } else if (text === '}') {
      scopes.pop();
      if (scopes.at(-1)?.isLoopHeader) scopes.pop();
    } else if (text === '.' || text === '@') {
      i++;
    } else if (LOCAL_KEYWORDS.includes(text)) {
      const hasAddressSpace = body[i + 1]?.text === '<';
      i += hasAddressSpace ? 4 : 1;
      declared = body[i]?.text;
    } else if (text === ';' && declared) {
      scopes.at(-1)?.names.add(declared);
      declared = undefined;
    } else if (!scopes.some(({ names }) => names.has(text))) {
      free.add(text);
    }
  }
  return free;
}
