export { type Compiled, compile } from './compile.js';
export { messageAt, SourceError } from './diagnostics.js';
export * from './ir/index.js';
export { tokenize } from './lexer/lexer.js';
export { stringValue } from './lexer/literals.js';
export { printTokens } from './lexer/print.js';
export { quote, spell, type Token, tokenAt } from './lexer/token.js';
export type { SourceText } from './options.js';
export { extensionsOf, type Target } from './target.js';
