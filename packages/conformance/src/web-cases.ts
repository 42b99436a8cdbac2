import type { Cases } from './case.js';

/** A browser has neither files nor processes to test with. */
export const hostCases: Readonly<Record<string, Cases>> = {};
