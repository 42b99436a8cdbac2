import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesMatching, ROOT } from './files.js';

test('an algorithm on a type that it lacks is a type error', () => {
  const options = '--ignoreConfig --noEmit --strict --module nodenext --target esnext'.split(' ');
  const files = filesMatching(/^tools\/checks\/test\/[\w-]+-types\.ts$/).map((path) => join(ROOT, path));
  const checked = spawnSync(join(ROOT, 'node_modules/.bin/tsc'), [...options, ...files], { encoding: 'utf8' });
  expect(checked).toMatchObject({ status: 0, stdout: '' });
});
