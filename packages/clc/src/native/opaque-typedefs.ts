/** Drivers know a kernel's images and samplers by the names of their types, so a typedef must not hide those. */
import { printTokens, type Token, tokenAt } from '../front/lexer/index.js';

const OPAQUE_TYPE = /^(?:image[123]d\w*|sampler)_t$/;

/** By the name of a typedef, the words of the image or sampler type that it stands for. */
type Typedefs = Map<string, readonly string[]>;

/** Notes the names that the typedef at `start` declares, if they are of an image or a sampler. */
function noteTypedef(tokens: readonly Token[], start: number, typedefs: Typedefs): void {
  const words: string[] = [];
  for (let index = start + 1; tokens[index]?.kind === 'identifier' || tokens[index]?.text === ','; index++) {
    words.push(tokens[index].text);
  }
  if (tokens[start + 1 + words.length]?.text !== ';') return;
  const firstName = (words.includes(',') ? words.indexOf(',') : words.length) - 1;
  const type = words.slice(0, firstName).flatMap((word) => typedefs.get(word) ?? word);
  if (!type.some((word) => OPAQUE_TYPE.test(word))) return;
  for (const name of words.slice(firstName)) if (name !== ',') typedefs.set(name, type);
}

/** The preprocessed source with such typedefs spelt out in its parameter lists; nothing if those have none. */
export function spellOutOpaqueTypes(tokens: readonly Token[]): string | undefined {
  const typedefs: Typedefs = new Map();
  let braces = 0;
  let parentheses = 0;
  let isChanged = false;
  const rewritten = tokens.flatMap((token, index) => {
    const { text } = token;
    braces += Number(text === '{') - Number(text === '}');
    parentheses += Number(text === '(') - Number(text === ')');
    if (braces > 0) return token;
    if (text === 'typedef') noteTypedef(tokens, index, typedefs);
    // A parameter may itself have the typedef's name, and then no other name follows it.
    const type = parentheses > 0 && tokens[index + 1]?.kind === 'identifier' ? typedefs.get(text) : undefined;
    if (!type) return token;
    isChanged = true;
    return type.map((word) => tokenAt(token, 'identifier', word, true, token));
  });
  return isChanged ? printTokens(rewritten) : undefined;
}
