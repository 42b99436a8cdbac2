import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createPackageFromTarballData } from '@arethetypeswrong/core';
import { afterAll, beforeAll } from 'vitest';
import { publishedPackages, ROOT } from '../src/packages.mjs';
import { serveScope } from './registry.js';
import { createProject, pnpm, run, scratchFolder } from './support.js';

/** Packs every package before the tests of a file, which can then install them into projects outside the checkout. */
export function usePackedPackages() {
  const scratch = scratchFolder();
  const tarballs = new Map();
  let registry: Awaited<ReturnType<typeof serveScope>>;

  beforeAll(async () => {
    await pnpm(ROOT, ['--filter=./packages/*', 'pack', '--pack-destination', scratch]);
    for (const { name, manifest } of publishedPackages()) {
      const path = join(scratch, `kernelport-${name}-${manifest.version}.tgz`);
      const bytes = readFileSync(path);
      const contents = createPackageFromTarballData(bytes);
      const root = `/node_modules/${manifest.name}/`;
      const files = contents.listFiles().map((file) => file.slice(root.length));
      const packedManifest = JSON.parse(contents.readFile(`${root}package.json`));
      tarballs.set(name, { path, bytes, contents, files, manifest: packedManifest });
    }
    registry = await serveScope([...tarballs.values()]);
  });

  afterAll(() => {
    registry?.close();
    rmSync(scratch, { recursive: true });
  });

  async function install(manager: string, names: string[], others: string[] = []): Promise<string> {
    const folder = createProject(scratch);
    writeFileSync(join(folder, '.npmrc'), `${registry.npmrc}ignore-scripts=true\nprefer-offline=true\n`);
    const specs = [...names.map((name) => `@kernelport/${name}`), ...others];
    if (manager === 'pnpm') await pnpm(folder, ['add', ...specs]);
    else await run(folder, 'npm', ['install', '--no-audit', '--install-links', ...specs]);
    return folder;
  }

  return { scratch, tarballs, install };
}
