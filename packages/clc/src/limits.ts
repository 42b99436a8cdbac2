/** Far above what real kernels need, and low enough that input past them is refused quickly. */
export const limits = {
  /** Characters of source, with its includes. */
  sourceLength: 16 * 2 ** 20,
  /** Tokens in the source. */
  tokens: 4_000_000,
  /** Tokens that macro expansion reads as arguments or writes. A long token counts for several. */
  expansion: 1_000_000,
  /** Levels of brackets, statements, operators, declarators or macro arguments inside one another. */
  nesting: 256,
  /** Functions in one chain of calls. */
  callDepth: 128,
  /**
   * Levels of statements and expressions inside one another in the IR of one function. A statement counts as
   * `BLOCK_LEVELS`. This and the other limits on depth keep every stage within the 500 KB of a browser worker's stack.
   */
  functionDepth: 576,
  /** The same for a kernel, counted on through each call. */
  kernelDepth: 1280,
  /** Functions of one name. */
  overloads: 1024,
  /** Copies of functions in one kernel, each for other images or samplers. */
  imageVersions: 4096,
  /** Bytes in one array or struct. */
  objectSize: 2 ** 30,
  /** Fields in one struct, counting those of the structs inside it. */
  fields: 2 ** 16,
  /** Elements that an initializer may reach in one array. */
  initializerLength: 2 ** 20,
  /** Errors, and separately warnings, reported for one build. */
  diagnostics: 20,
} as const;

/** A pass takes about twice as much stack for a level of statements as for a level of expressions. */
export const BLOCK_LEVELS = 2;
