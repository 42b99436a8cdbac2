/** Tokens alone, for tools that do not need the rest of the compiler. */
export { tokenize } from './lexer.js';
export { stringValue } from './literals.js';
export { printTokens } from './print.js';
export { matchBrackets, separateDirectives, splitAtCommas } from './structure.js';
export { quote, spell, type Token, tokenAt } from './token.js';
