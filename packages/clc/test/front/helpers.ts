import { compile } from '../../src/front/compile.js';
import type { Target } from '../../src/front/target.js';
import type { Module } from '../../src/ir/index.js';
import { validate } from './validate.js';

/** A program whose second line is `body`, inside a kernel. */
export function inKernel(body: string): string {
  return `kernel void k(global int* out, int n) {\n${body}\n}`;
}

/** Each message as `line:column severity: text`. */
export function messagesOf(text: string, target?: Target, flags?: string[]): string[] {
  return compile({ text, flags }, target).messages.map((m) => `${m.line}:${m.column} ${m.severity}: ${m.message}`);
}

/** Compiles a program that must have no error, and checks its IR. */
export function moduleOf(text: string, target?: Target, flags?: string[]): Module {
  const { module } = compile({ text, flags }, target);
  if (!module) throw new Error(messagesOf(text, target, flags).join('\n'));
  validate(module);
  return module;
}
