/** Which declarations of a module an entry point uses. */
import type { TextToken } from '@kernelport/core/plugin';
import type { Declaration, Outline } from './outline.js';

const LOCAL_KEYWORDS: readonly string[] = ['let', 'var', 'const'];

interface Scope {
  readonly names: Set<string>;
  /** The scope of a `for` statement's own variable, which ends with the loop's body. */
  readonly isLoopHeader: boolean;
}

/** Declarations, each with a place where it is named. */
export type Uses = ReadonlyMap<Declaration, TextToken>;

/** Entry points share helpers, which are read once. */
const known = new WeakMap<Declaration, Uses>();

/** The declarations that an entry point reaches, itself included: WGSL's "statically accessed". */
export function reachedFrom(entryPoint: Declaration, outline: Outline): Uses {
  const reached = new Map([[entryPoint, entryPoint.name]]);
  for (const declaration of reached.keys()) {
    const uses = known.get(declaration) ?? usesOf(declaration, outline);
    known.set(declaration, uses);
    for (const [used, place] of uses) if (!reached.has(used)) reached.set(used, place);
  }
  return reached;
}

function usesOf({ attributes, type, members, body }: Declaration, outline: Outline): Uses {
  const uses = new Map<Declaration, TextToken>();

  function read(tokens: readonly TextToken[], parameters: readonly string[] = []): void {
    const scopes: Scope[] = [{ names: new Set(parameters), isLoopHeader: false }];
    // A local is not yet in scope in its own initializer.
    let declared: string | undefined;
    for (let i = 0; i < tokens.length; i++) {
      const { text } = tokens[i];
      if (text === '{' || text === 'for') {
        scopes.push({ names: new Set(), isLoopHeader: text === 'for' });
      } else if (text === '}') {
        scopes.pop();
        if (scopes.at(-1)?.isLoopHeader) scopes.pop();
      } else if (text === '.' || text === '@') {
        i++;
      } else if (LOCAL_KEYWORDS.includes(text)) {
        const hasAddressSpace = tokens[i + 1]?.text === '<';
        i += hasAddressSpace ? 4 : 1;
        declared = tokens[i]?.text;
      } else if (text === ';' && declared) {
        scopes.at(-1)?.names.add(declared);
        declared = undefined;
      } else {
        const used = outline.get(text);
        if (used && !uses.has(used) && !scopes.some(({ names }) => names.has(text))) uses.set(used, tokens[i]);
      }
    }
  }

  // The operands of other attributes are either constants or words of the language, such as a built-in's name.
  for (const { name, operands } of attributes) if (name === 'workgroup_size') read(operands);
  read(type);
  read(
    body,
    members.map(({ name }) => name.text),
  );
  return uses;
}
