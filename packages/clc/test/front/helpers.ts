import { printModule } from '../../src/back/text/print.js';
import { compile } from '../../src/compile.js';
import type { TargetFeatures } from '../../src/front/target.js';
import type { ValidModule } from '../../src/ir/index.js';

/** A program whose second line is `body`, inside a kernel. */
export function inKernel(body: string): string {
  return `kernel void k(global int* out, int n) {\n${body}\n}`;
}

/** Each message as `line:column severity: text`. */
export function messagesOf(text: string, target?: TargetFeatures, flags?: string[]): string[] {
  return compile({ text, flags }, target).messages.map((m) => `${m.line}:${m.column} ${m.severity}: ${m.message}`);
}

/** Compiles a program that must have no error. */
export function moduleOf(text: string, target?: TargetFeatures, flags?: string[]): ValidModule {
  const { module } = compile({ text, flags }, target);
  if (!module) throw new Error(messagesOf(text, target, flags).join('\n'));
  return module;
}

/** The lines of IR of a kernel with this body. */
export function irOf(body: string): string[] {
  const lines = printModule(moduleOf(inKernel(body)))
    .trimEnd()
    .split('\n');
  return lines.slice(1, -1).map((line) => line.trim());
}
