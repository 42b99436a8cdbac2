import type { Cases } from '../case.js';
import { cacheCases } from './cache.js';
import { fileCases } from './files.js';
import { processCases } from './processes.js';

/** The cases that need files or processes. */
export const hostCases: Readonly<Record<string, Cases>> = {
  files: fileCases,
  cache: cacheCases,
  processes: processCases,
};
