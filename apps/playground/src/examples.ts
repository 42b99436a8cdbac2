import clouds from '../examples/clouds.cl?raw';
import debugging from '../examples/debugging.cl?raw';
import julia from '../examples/julia.cl?raw';
import life from '../examples/life.cl?raw';
import metaballs from '../examples/metaballs.cl?raw';

export interface Example {
  readonly title: string;
  readonly source: string;
  /** Whether it starts with asserts and prints on. */
  readonly debug?: boolean;
}

export const EXAMPLES: readonly Example[] = [
  { title: 'Julia set', source: julia },
  { title: 'Metaballs', source: metaballs },
  { title: 'Ink clouds', source: clouds },
  { title: 'Game of Life', source: life },
  { title: 'Find the bug', source: debugging, debug: true },
];

const keyOf = (example: Example) => `kernelport-playground:${example.title}`;

/** The example as the user last left it. */
export function loadDraft(example: Example): string {
  return localStorage.getItem(keyOf(example)) ?? example.source;
}

export function saveDraft(example: Example, source: string): void {
  if (source === example.source) localStorage.removeItem(keyOf(example));
  else localStorage.setItem(keyOf(example), source);
}
