import { join } from 'node:path';
import { installFromNpm } from '../../setup/src/external-tools.mjs';
import { testRuntime } from './runtime.js';

// The `bun` package only wraps this one, and needs an install script.
const folder = installFromNpm(`@oven/bun-${process.platform}-${process.arch.replace('arm', 'aarch')}`, '1.5.0');

testRuntime({ command: [join(folder, 'bin/bun'), '--expose-gc'] });
