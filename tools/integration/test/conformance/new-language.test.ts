import { openSuite } from '@kernelport/conformance';
import { webgpu } from '@kernelport/webgpu';
import { expect, onTestFinished, test } from 'vitest';
import { wgslKernels } from '../../../../packages/conformance/src/kernels/wgsl.js';

/** WGSL under a name that the suite has never heard of. */
function newLanguage() {
  const { backend } = webgpu();
  const language = { ...backend.languages[0], name: 'novel', extensions: ['.novel'] };
  return { name: 'novel', contract: 1, backend: { ...backend, languages: [language] } };
}

test('a new language needs kernels', async () => {
  await expect(openSuite({ plugins: [newLanguage()] })).rejects.toThrow(/no kernels in novel/);
});

test('a new language is tested with the kernels that are given', async () => {
  const suite = await openSuite({ plugins: [newLanguage()], kernels: wgslKernels });
  onTestFinished(() => suite.close());
  const names = suite.cases.filter((name) => /^(arguments|files):/.test(name));
  expect(names.length).toBeGreaterThan(10);
  for (const name of names) await suite.run(name);
});
