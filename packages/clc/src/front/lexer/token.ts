import type { Location } from '../../ir/index.js';

/**
 * Keywords are identifiers. `other` is a stray character or an unclosed quote, which is an error only if it reaches the
 * parser. A `pragma` comes from the preprocessor, and its text is what followed `#pragma`.
 */
export type TokenKind = 'identifier' | 'number' | 'string' | 'character' | 'punctuator' | 'other' | 'pragma' | 'end';

/** A token from a macro's body has the position of the macro's use; one from an argument keeps its own. */
export interface Token extends Location {
  readonly kind: TokenKind;
  /** As written, less any backslash-newline; a digraph has its usual spelling. */
  readonly text: string;
  /** The index of its first character in the source text. */
  readonly offset: number;
  /** White space or a comment came before it. */
  readonly spaced: boolean;
  /** It was first on its line in the source text. */
  readonly startsLine: boolean;
  /** If it came out of a macro, by body or by argument: the name of the outermost one, where it was used. */
  readonly origin: Token | undefined;
}

/** A new token at the position of another. */
export function tokenAt(position: Token, kind: TokenKind, text: string, spaced: boolean, origin?: Token): Token {
  const { file, line, column, offset } = position;
  return { kind, text, file, line, column, offset, spaced, startsLine: false, origin };
}

/** The tokens on one line, with a space wherever the source had any. */
export function spell(tokens: readonly Token[]): string {
  return tokens.map((token, index) => (index > 0 && token.spaced ? ` ${token.text}` : token.text)).join('');
}

/** A C string literal that holds `text`. */
export function quote(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&').replace(/\n/g, '\\n').replace(/\r/g, '\\r')}"`;
}
