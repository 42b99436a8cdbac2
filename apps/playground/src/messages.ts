/** Turns Kernelport's errors into words and marks for someone who has this page, and no JavaScript to change. */
import { KernelAssertionError } from '@kernelport/assert-print';
import { BuildError, type Diagnostic } from '@kernelport/core';
import { KernelCheckError } from '@kernelport/wasm';

export type Mark = Omit<Diagnostic, 'file'>;

/** Advice about options that the page lacks, and what to say in its place. */
const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/wasm\(\{ checked: true \}\) finds/g, 'The device "Built-in, checked" finds'],
  [/: build with -cl-std=\S+ or -cl-std=\S+/g, ', and the playground builds OpenCL C 1.2'],
  [/If this is WGSL, give the program the language 'wgsl'/g, 'The playground does not run WGSL'],
  [/(: the server sent a web page.*)?\. A bundler leaves the includes.*/g, '. The playground has no files to include'],
  [/Dispose of other contexts.*/g, 'Close other tabs, and reload this one.'],
  [/Run Node without --jitless, or use/g, 'Use'],
];

export function reword(message: string): string {
  return ADVICE.reduce((text, [advice, replacement]) => text.replace(advice, replacement), message);
}

export function marksOfDiagnostics(diagnostics: readonly Diagnostic[]): Mark[] {
  return diagnostics.map((diagnostic) => ({ ...diagnostic, message: reword(diagnostic.message) }));
}

/** The places in the source that an error names. */
export function marksOfError(error: unknown): Mark[] {
  const severity = 'error';
  if (error instanceof BuildError) return marksOfDiagnostics(error.diagnostics);
  if (error instanceof KernelAssertionError) {
    return error.assertions.map(({ line, expression }) => {
      return { severity, line, column: 0, message: `Assertion failed: ${expression}` };
    });
  }
  if (error instanceof KernelCheckError) {
    return error.findings.map(({ line, column, message, globalId }) => {
      return { severity, line, column, message: `Pixel (${globalId.slice(0, 2).join(', ')}) ${message}` };
    });
  }
  return [];
}
