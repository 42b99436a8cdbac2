import { generate, type Program } from './program.js';

/**
 * Leaves out every statement and expression that the fault does not need, trying long runs of them first. The generator
 * does the leaving out, so the program stays well defined.
 */
export async function reduce(original: Program, showsFault: (program: Program) => Promise<boolean>): Promise<Program> {
  let omitted = new Set<number>();
  let smallest = original;
  const { seed, size, floats, optionalCount } = original;
  for (const span of [64, 16, 4, 1]) {
    for (let first = 0; first < optionalCount; first += span) {
      const trial = new Set([...omitted, ...Array.from({ length: span }, (_, k) => first + k)]);
      const program = generate(seed, size, floats, trial);
      if (program.source !== smallest.source && (await showsFault(program))) [omitted, smallest] = [trial, program];
    }
  }
  return smallest;
}
