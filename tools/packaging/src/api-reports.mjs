/** An API report lists all that an entry point exports. It is committed, so that a change to the surface shows in review. */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { publishedPackages } from './packages.mjs';

/** Every typed entry point but the internal ones, with the file that holds its report. */
export function publicEntries() {
  return publishedPackages().flatMap(({ name, folder, manifest }) =>
    Object.entries(manifest.exports)
      .filter(([subpath, target]) => target.types && !subpath.startsWith('./internal'))
      .map(([subpath, { types }]) => ({
        specifier: manifest.name + subpath.slice(1),
        folder,
        types: join(folder, types),
        report: join(folder, `${name}${subpath.slice(1).replaceAll('/', '-')}.api.md`),
      })),
  );
}

/** The report for an entry as it is now built. */
export function reportOn({ specifier, folder, types }) {
  const scratch = mkdtempSync(join(tmpdir(), 'kernelport-api-'));
  const compilerOptions = { module: 'nodenext', lib: ['esnext', 'dom'], types: [], skipLibCheck: true };
  const silent = { default: { logLevel: 'none' } };
  const config = ExtractorConfig.prepare({
    packageJsonFullPath: join(folder, 'package.json'),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: types,
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions, files: [types] } },
      apiReport: {
        enabled: true,
        includeForgottenExports: true,
        reportFileName: 'entry',
        reportFolder: scratch,
        reportTempFolder: join(scratch, 'draft'),
      },
      messages: { extractorMessageReporting: silent, tsdocMessageReporting: silent },
    },
  });
  try {
    const messageCallback = (message) => {
      message.handled = message.logLevel !== 'error';
    };
    const { succeeded } = Extractor.invoke(config, { localBuild: true, messageCallback });
    if (!succeeded) throw new Error(`Cannot read the declarations of ${specifier}`);
    return readFileSync(join(scratch, 'entry.api.md'), 'utf8').replace(/^.*/, `## API report for ${specifier}`);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
