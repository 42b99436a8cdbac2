import { join } from 'node:path';
import { installFromConda } from '../../setup/src/external-tools.mjs';
import { testRuntime } from './runtime.js';

testRuntime({ command: [join(installFromConda('node-22', ['nodejs=22']), 'bin/node'), '--expose-gc'] });
