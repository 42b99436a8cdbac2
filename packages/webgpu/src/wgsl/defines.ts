import { ArgumentError } from '@kernelport/core';
import type { Rewrite } from '@kernelport/core/plugin';
import { applyEdits, spellTokens, type TextEdit } from '@kernelport/core/plugin';
import { type Declaration, outlineOf, tokenizeWgsl } from './outline.js';

const TYPE_NAME = /^(?:bool|[iuf]32|f16|vec[234][iufh]?|mat[234]x[234][fh]?|array|atomic)$/;

/** A define sets the `override` of its name. Any other becomes an `alias` if it names a type, or else a `const`. */
export function define(source: string, defines: ReadonlyMap<string, string>): Rewrite {
  // Code pasted from a web page has no-break spaces, at which a compiler's error would point to nothing visible.
  const text = source.replaceAll('\u00a0', ' ');
  if (defines.size === 0) return { text };
  const outline = outlineOf(text);
  const edits: TextEdit[] = [];
  let added = '';
  for (const [name, given] of defines) {
    // WGSL has no character constants, so the quotes of `-D N='7'` only keep the word together.
    const tokens = tokenizeWgsl(given.replace(/'(.)'/gu, '$1'));
    if (name.includes('(')) throw new ArgumentError(`WGSL has no macros with parameters, such as ${name}`);
    if (tokens.some((token) => /^['"]/.test(token.text))) {
      throw new ArgumentError(`WGSL has no characters or strings, so write a number; ${name} is ${given}`);
    }
    if (tokens.length === 0 || tokens.some((token) => ';{}@'.includes(token.text))) {
      throw new ArgumentError(`In WGSL a define is one expression or type; ${name} is ${JSON.stringify(given)}`);
    }
    const value = spellTokens(tokens);
    const declaration = outline.get(name);
    const head = tokens[0].text;
    const startsAsType = TYPE_NAME.test(head) || ['struct', 'alias'].includes(outline.get(head)?.keyword ?? '');
    const isType = startsAsType && (tokens.length === 1 || value.endsWith('>'));
    if (declaration?.keyword === 'override') edits.push(setOverride(declaration, value));
    else added += `\n${isType ? 'alias' : 'const'} ${name} = ${value};`;
  }
  // Module-scope declarations may come in any order, so at the end they move no line and follow every directive.
  return { text: applyEdits(text, edits).text + added };
}

function setOverride({ name, type, body }: Declaration, value: string): TextEdit {
  const isBool = spellTokens(type) === 'bool' || ['true', 'false'].includes(spellTokens(body));
  const converted = isBool ? `bool(${value})` : value;
  const last = body.at(-1);
  if (!last) return { start: (type.at(-1) ?? name).end, text: ` = ${converted}` };
  // Without a written type an override has its default's type, which `select` passes on.
  const text = type.length > 0 ? converted : `select(${spellTokens(body)}, ${converted}, true)`;
  return { start: body[0].start, end: last.end, text };
}
