/** Splits the text of build options into words. */
import { describe } from '../describe.js';
import { ArgumentError } from '../errors.js';

/** One character or escape in single quotes, or a string whose quotes are escaped: `'7'`, `'\n'`, `\"a b\"`. */
const LITERAL = /'(?:[^'\\]|\\(?:x[\da-fA-F]+|[0-7]{1,3}|.))'|\\"(?:[^"\\]|\\[^"])*\\"/uy;

/**
 * Spaces part words, and quotes keep one together, as in a shell. There are two differences. A backslash escapes only a
 * double quote, since Windows paths are full of them. And in the value of a `-D`, a character constant keeps its quotes,
 * as it does with a driver, and so does a string between `\"` and `\"`, spaces and all.
 */
export function splitWords(text: string): string[] {
  const words: string[] = [];
  let word: string | undefined;
  let quote: string | undefined;
  let inValue = false;
  for (let i = 0; i < text.length; i++) {
    const character = text[i];
    LITERAL.lastIndex = i;
    const literal = inValue && !quote && LITERAL.exec(text)?.[0];
    if (literal) {
      word += character === "'" ? literal : `"${literal.slice(2, -2)}"`;
      i += literal.length - 1;
    } else if (character === '\\' && text[i + 1] === '"' && quote !== "'") {
      word = (word ?? '') + text[++i];
    } else if (quote ? character === quote : character === '"' || character === "'") {
      quote = quote ? undefined : character;
      word ??= '';
    } else if (quote || !/\s/.test(character)) {
      word = (word ?? '') + character;
      inValue ||= character === '=' && (word.startsWith('-D') || words.at(-1) === '-D');
    } else if (word !== undefined) {
      words.push(word);
      word = undefined;
      inValue = false;
    }
  }
  if (quote) throw new ArgumentError(`The build options open a ${quote} quote and never close it: ${describe(text)}`);
  return word === undefined ? words : [...words, word];
}
