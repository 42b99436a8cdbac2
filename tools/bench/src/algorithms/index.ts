/** Every piece of work of the algorithms suites, under the name by which `--rows` and the peers know it. */
import { ELEMENTWISE } from './elementwise.js';
import { FFT } from './fft.js';
import { MATMUL } from './matmul.js';
import { RANDOM } from './random.js';
import { REARRANGING } from './rearranging.js';
import { REDUCTIONS } from './reductions.js';
import { SORTING } from './sorting.js';
import type { Work } from './work.js';

const FAMILIES = { ...REDUCTIONS, ...SORTING, ...ELEMENTWISE, ...REARRANGING, ...RANDOM, ...FFT, ...MATMUL };

export type WorkName = keyof typeof FAMILIES;

export const WORK: Readonly<Record<WorkName, Work>> = FAMILIES;
