/**
 * The root package's `prepare` script, which npm runs when it installs this repository from Git. npm can pack only the
 * root, so this builds the workspace and gathers it in the root's dist/. Each package is copied whole into a nested
 * node_modules, where it finds its siblings, its addon and its workers just as it does when it is installed alone.
 */
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../setup/src/environment.mjs';
import { build, install } from '../setup/src/workspace.mjs';

const HERE = join(ROOT, 'tools', 'all-in-one');
const TARGET = join(ROOT, 'dist');

const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

function gather() {
  const { name, dependencies } = manifestIn(HERE);
  // npm prepares with --force, which would make pnpm fetch every platform's optional packages.
  delete process.env.npm_config_force;
  install();
  build(name);
  rmSync(TARGET, { recursive: true, force: true });
  cpSync(join(HERE, 'dist'), TARGET, { recursive: true });
  for (const dependency of Object.keys(dependencies)) {
    const folder = join(HERE, 'node_modules', dependency);
    for (const entry of ['package.json', ...manifestIn(folder).files]) {
      cpSync(join(folder, entry), join(TARGET, 'node_modules', dependency, entry), { recursive: true });
    }
  }
}

// pnpm runs this script after every install in a checkout, where nothing is to be packed.
if (!process.env.npm_config_user_agent?.startsWith('pnpm')) gather();
