import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { manifestIn, publishedPackages, ROOT } from '../src/packages.mjs';
import { serveScope } from './registry.js';
import { pnpm, run, scratchFolder, snapshotRepository } from './support.js';

test('a changeset moves every package to one version, and a dry run would publish just those', async () => {
  const [scratch, emptyRegistry] = [scratchFolder(), await serveScope([])];
  onTestFinished(() => {
    emptyRegistry.close();
    rmSync(scratch, { recursive: true });
  });
  const repository = await snapshotRepository(scratch);
  writeFileSync(join(repository, '.npmrc'), emptyRegistry.npmrc);
  symlinkSync(join(ROOT, 'node_modules'), join(repository, 'node_modules'));
  for (const { name, folder, manifest } of publishedPackages()) {
    const copy = join(repository, 'packages', name);
    for (const entry of manifest.files) cpSync(join(folder, entry), join(copy, entry), { recursive: true });
    // Links to siblings are relative, so that in the copy they lead to the siblings' copies.
    cpSync(join(folder, 'node_modules'), join(copy, 'node_modules'), { recursive: true, verbatimSymlinks: true });
  }

  writeFileSync(join(repository, '.changeset/mend.md'), "---\n'@kernelport/clc': patch\n---\n\nMend a fault.\n");
  await run(repository, 'npm', ['run', 'release:version']);
  const { version } = manifestIn(repository);
  expect(version).not.toBe(manifestIn(ROOT).version);
  expect(readFileSync(join(repository, 'packages/clc/CHANGELOG.md'), 'utf8')).toContain('Mend a fault.');

  await pnpm(repository, ['run', 'release:dry-run', '--report-summary']);
  const summary = JSON.parse(readFileSync(join(repository, 'pnpm-publish-summary.json'), 'utf8'));
  expect(summary.publishedPackages.map((published) => `${published.name}@${published.version}`).sort()).toEqual(
    publishedPackages()
      .map(({ manifest }) => `${manifest.name}@${version}`)
      .sort(),
  );
});
