/** The conformance suite in a page, for any browser. */
import { afterAll, beforeAll, describe, test } from 'vitest';
import type { PageOptions, TestPage } from '../support/browser.js';

const LOSE = 'loseDevice: (context) => context.getHandle().destroy()';

function moduleFor(plugins: string[], options: string): string {
  return `
    import { openSuite } from '@kernelport/conformance';
    ${plugins.map((name) => `import { ${name} } from '@kernelport/${name}';`).join('\n')}

    const suite = await openSuite({ plugins: [${plugins.map((name) => `${name}()`)}], ${options} });
    export const cases = () => suite.cases;
    export const run = (name) => suite.run(name);`;
}

export function describeInBrowser(
  browser: string,
  openPage: (options: PageOptions) => Promise<Omit<TestPage, 'page'>>,
): void {
  describe.each([
    ['WebGPU', moduleFor(['webgpu'], LOSE), false],
    ['WebGPU with clc', moduleFor(['webgpu', 'clc'], `language: 'opencl-c', ${LOSE}`), false],
    ['wasm on one worker', moduleFor(['wasm'], ''), false],
    ['wasm with cross-origin isolation', moduleFor(['wasm'], ''), true],
  ])(`${browser}: %s`, async (_, module, isolated) => {
    // This page is closed at once, since `afterAll` does not run when a filter leaves out all of these tests.
    let page = await openPage({ module, isolated });
    const names = await page.call<string[]>('cases').finally(page.close);

    beforeAll(async () => {
      page = await openPage({ module, isolated });
    });
    afterAll(() => page.close());

    for (const name of names) test(name, () => page.call('run', name));

    test('nothing reached the console', ({ expect }) => expect(page.problems).toEqual([]));
  });
}
