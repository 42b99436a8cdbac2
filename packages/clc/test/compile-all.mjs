/** Compiles the sources on standard input with both back ends, and prints what came of each. */
import { readFileSync } from 'node:fs';
import { createProgram as createWasmProgram } from '#compilers/wasm';
import { createProgram as createWgslProgram } from '#compilers/wgsl';

const { sources, limits } = JSON.parse(readFileSync(0, 'utf8'));

function toWasm(source) {
  const program = createWasmProgram({ source, byteOrder: 'little', checked: false, sharedMemory: true });
  const { kernels, messages } = program.build();
  if (!kernels) return messages[0].message;
  const shape = { row: 17, globalRow: 17, abortable: true };
  const modules = kernels.map((_, index) => program.module(index, shape, { address: 2 ** 16, isFilled: false }));
  return modules.every(({ bytes }) => WebAssembly.validate(bytes)) ? 'compiled' : 'invalid';
}

function toWgsl(source) {
  const { kernels, messages } = createWgslProgram({
    source,
    limits,
    narrowDoubles: false,
    adapter: 'gpu',
    trusted: [],
  }).build();
  return kernels ? 'compiled' : messages[0].message;
}

function outcome(compile, text) {
  try {
    return compile({ text });
  } catch (error) {
    return `${error}`;
  }
}

const outcomes = Object.entries(sources).map(([name, text]) => [
  name,
  { wasm: outcome(toWasm, text), wgsl: outcome(toWgsl, text) },
]);
console.log(JSON.stringify(Object.fromEntries(outcomes)));
