/** OpenCL C programs of a given length. Each has a kernel `saxpy0(y, x, a, n)` that adds `a * x` to `y`. */
import { readFileSync } from 'node:fs';

const KERNELS = ['saxpy', 'matmul', 'reduction', 'nbody', 'stencil'];
const FUNCTION_NAME = new RegExp(`\\b(cell|${KERNELS.join('|')})\\(`, 'g');

const read = (name: string): string => readFileSync(new URL(`../kernels/${name}.cl`, import.meta.url), 'utf8');
const numbered = (text: string, number: number): string => text.replace(FUNCTION_NAME, `$1${number}(`);

function smallKernel(): string {
  return numbered(read('saxpy'), 0);
}

/** Copies of the benchmarks' kernels under new names: a kernel every 14 lines. */
export function manyKernels(lines: number): string {
  const kernels = KERNELS.map(read).join('');
  return Array.from({ length: Math.ceil(lines / kernels.split('\n').length) }, (_, i) => numbered(kernels, i)).join('');
}

/** One kernel that calls helpers of 50 lines each. What they compute counts only for a negative `a`. */
function longKernel(lines: number): string {
  const steps = Array.from({ length: 47 }, (_, step) => `  v = v * ${step}.5f + w;\n`).join('');
  const names = Array.from({ length: Math.ceil(lines / 51) }, (_, i) => `helper${i}`);
  return `${names.map((name) => `float ${name}(float v, float w) {\n${steps}  return v;\n}\n`).join('')}
kernel void saxpy0(global float* y, global const float* x, float a, int n) {
  int i = get_global_id(0);
  float v = x[i];
  if (a < 0) {
${names.map((name) => `    v = ${name}(v, a);\n`).join('')}  }
  if (i < n) y[i] += a * v;
}`;
}

export const SOURCES = { smallKernel, manyKernels, longKernel };
