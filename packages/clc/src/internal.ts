export { bindFormat, type Conversion, printedType } from './bind-printf.js';
export { type Compiled, compile } from './compile.js';
export { messageAt, SourceError } from './diagnostics.js';
export { undeclaredCalls } from './inspect.js';
export { fitValue, foldBinary, foldComparison } from './ir/fold.js';
export * from './ir/index.js';
export * from './lexer/index.js';
export type { SourceText } from './options.js';
export { extensionsOf, type Target } from './target.js';
