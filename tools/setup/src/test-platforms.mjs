/**
 * `npm run test:platforms`: runs the tests of other runtimes, browsers and drivers, each of which installs what it
 * needs. Its arguments go to Vitest, so a name picks the file that has it.
 */
import { ensureDrivers } from './drivers.mjs';
import { runVitest } from './vitest.mjs';
import { build, install } from './workspace.mjs';

ensureDrivers();
console.log('Installing and building');
install();
build();
runVitest(['--config', 'tools/integration/platforms/vitest.config.mjs', ...process.argv.slice(2)]);
