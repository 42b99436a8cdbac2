/** What Kernelport's other packages take from the compiler. It is not public, so they pin this package's version. */

export { printModule } from './back/text/print.js';
export { type Compiled, compile } from './compile.js';
export { messageAt, SourceError } from './diagnostics.js';
export { undeclaredCalls } from './front/inspect.js';
export * from './front/lexer/index.js';
export { extensionsToTry, mayNameDouble } from './front/optional-types.js';
export type { SourceText } from './front/options.js';
export { extensionsOf, type TargetFeatures } from './front/target.js';
export type { Location } from './ir/module.js';
export * from './ir/types.js';
export { bindFormat, type Conversion, printedType } from './printf/bind.js';
export { type Summary, summarize } from './transform/summary.js';
