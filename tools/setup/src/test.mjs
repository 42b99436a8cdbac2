/** `npm test`: installs all that the tests need, then lints, type-checks and tests. Its arguments go to Vitest. */
import { ensureDrivers } from './drivers.mjs';
import { installDeno } from './external-tools.mjs';
import { runVitest } from './vitest.mjs';
import { build, install, pnpm } from './workspace.mjs';

ensureDrivers();
console.log('Installing dependencies');
install();
installDeno();
console.log('Linting');
pnpm(['run', '--silent', 'lint']);
console.log('Type-checking and building');
build();
runVitest(process.argv.slice(2));
