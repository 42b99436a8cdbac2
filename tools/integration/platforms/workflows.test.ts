import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { installFromConda } from '../../setup/src/external-tools.mjs';
import { run } from '../test/support/runtimes.js';

const prefix = installFromConda('workflows', ['actionlint=1.7', 'shellcheck=0.11']);
const [actionlint, shellcheck] = ['actionlint', 'shellcheck'].map((name) => join(prefix, 'bin', name));

test('the GitHub workflows, and the scripts in them, have no findings', async () => {
  expect(await run({ command: [actionlint] }, `-shellcheck=${shellcheck}`)).toBe('');
});

test('the workflow runs every file of this folder', () => {
  const names = readdirSync(new URL('.', import.meta.url)).flatMap((file) => /^(.*)\.test\.ts$/.exec(file)?.[1] ?? []);
  expect(readFileSync('.github/workflows/ci.yml', 'utf8')).toContain(`platform: [${names.sort().join(', ')}]`);
});

test('.ci/run has no findings', async () => {
  expect(await run({ command: [shellcheck] }, '.ci/run')).toBe('');
});
