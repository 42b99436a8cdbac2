import type { LayoutRules } from './data-type.js';
import type { Device } from './device.js';
import type { KernelSignature } from './signature.js';

/** A compiler message in the user's own file. Lines and columns count from 1; 0 means unknown. */
export interface Diagnostic {
  readonly severity: 'error' | 'warning' | 'note';
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly message: string;
}

/**
 * A message as a compiler gives it. Without `file`, `line` counts in the text that was compiled and core maps it to
 * the user's file. With `file` it is taken as it is, as suits a compiler that follows line markers.
 */
export interface CompilerMessage extends Omit<Diagnostic, 'file'> {
  readonly file?: string;
}

/** A line of one of the user's files. */
export interface SourceLine {
  readonly file: string;
  readonly line: number;
}

/** A program's text on its way to a compiler: includes and defines are in it, lines end in `\n`, and it has no BOM. */
export interface Source {
  readonly language: string;
  readonly text: string;
  /** The build options other than `-D`, `-U` and `-I`, one word each: `-cl-fast-relaxed-math`. */
  readonly flags: readonly string[];
  /** The text of each of the user's files, by the name that diagnostics use. */
  readonly files: ReadonlyMap<string, string>;
  /** Set for a translator's variant: a launch is waiting for it, and nobody will see its messages. */
  readonly isVariant?: true;
  /** Where a line of `text` came from; nothing for a generated line. */
  locate(line: number): SourceLine | undefined;
}

/** New text for a source. */
export interface Rewrite {
  readonly text: string;
  /**
   * For each line of `text`, the line of the old text that it came from, or 0. Leave it out when every old line
   * keeps its number.
   */
  readonly origins?: readonly number[];
}

/** A kernel language. Core knows none itself. */
export interface Language {
  /** `opencl-c`, `wgsl`. */
  readonly name: string;
  /** File extensions, with the dot. */
  readonly extensions: readonly string[];
  /** The named rules by which it lays out structs, or the nearest to them. */
  readonly layout: LayoutRules;
  /**
   * True where a launch is rounded up to whole groups of the shader's own size, and can have no offset. False where
   * exactly the items asked for run.
   */
  readonly wholeGroups: boolean;
  /** Whether one launch may write memory that another of its arguments also covers. */
  readonly overlappingArguments: boolean;
  /**
   * Core replaces each `#include "file"` line by the file. Where the language has a C preprocessor, guards are
   * honoured and a missing file becomes an `#error`, since its line may be compiled out. Where it has none, a file is
   * included once and a missing one fails the build.
   */
  readonly preprocessor: boolean;
  /** A line that tells the compiler where the next line came from. Core puts one wherever the file changes. */
  lineMarker?(next: SourceLine): string;
  /** Puts the build's defines into the text. Names are identifiers, and values hold no line break. */
  define(text: string, defines: ReadonlyMap<string, string>): Rewrite;
  /** Reads the kernels' signatures. It gives nothing where it cannot, and leaves errors to the compiler. */
  reflect?(source: Source, device: Device): Promise<readonly KernelSignature[] | undefined>;
}
