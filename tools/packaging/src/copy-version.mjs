/** Gives the root package, which Changesets does not see, the version that the published packages share. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { manifestIn, ROOT } from './packages.mjs';

const { version } = manifestIn(join(ROOT, 'packages', 'core'));
writeFileSync(join(ROOT, 'package.json'), `${JSON.stringify({ ...manifestIn(ROOT), version }, undefined, 2)}\n`);
