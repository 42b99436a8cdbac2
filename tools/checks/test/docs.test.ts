/** Runs and type-checks every `js` and `ts` block of the docs. A line that ends in `// => text` must print that text. */
import { execFile, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import kernelport from '@kernelport/unplugin/esbuild';
import { build } from 'esbuild';
import { marked } from 'marked';
import { describe, expect, onTestFinished, test } from 'vitest';
import { filesMatching, ROOT, read } from './files.js';

function tokensOf(page, type) {
  const found = [];
  marked.walkTokens(marked.lexer(read(page)), (token) => {
    if (token.type === type) found.push(token);
  });
  return found;
}

/** A folder in which the packages are installed. */
function project(): string {
  const folder = mkdtempSync(join(tmpdir(), 'kernelport-example-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  symlinkSync(join(ROOT, 'tools/checks/node_modules'), join(folder, 'node_modules'));
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  return folder;
}

/** Writes a page's kernel files, which are the blocks whose first line is a comment with a file's name. */
function writeKernelFiles(page: string, folder: string): void {
  for (const { text } of tokensOf(page, 'code')) {
    const [, name] = /^\/\/ (\w+\.(?:cl|h|wgsl))\n/.exec(text) ?? [];
    if (name) writeFileSync(join(folder, name), text);
  }
}

/** Compiles an example as an application's bundler would. That also saves the types of the kernel files it imports. */
async function compile(page: string, path: string): Promise<string> {
  writeKernelFiles(page, dirname(path));
  const outfile = `${path}.mjs`;
  const options = { bundle: true, packages: 'external', platform: 'node', format: 'esm', target: 'node20' } as const;
  await build({ ...options, entryPoints: [path], outfile, plugins: [kernelport()] });
  return outfile;
}

async function run(page: string, { lang, text }): Promise<string> {
  const folder = project();
  const path = join(folder, `example.${lang}`);
  writeFileSync(path, text);
  const program = lang === 'ts' ? await compile(page, path) : path;
  const { stdout } = await promisify(execFile)(process.execPath, [program], { cwd: folder });
  return stdout;
}

const examplesOf = (page: string) => tokensOf(page, 'code').filter(({ lang }) => lang === 'js' || lang === 'ts');
const pages = filesMatching(/(?<!\.api|CHANGELOG)\.md$/);

describe.each(pages)('%s', (page) => {
  test('links to files that exist', () => {
    const targets = [...tokensOf(page, 'link'), ...tokensOf(page, 'image')].map(({ href }) => href.split('#')[0]);
    const local = targets.filter((target) => target && !/^\w+:/.test(target));
    expect(local.filter((target) => !existsSync(join(ROOT, dirname(page), target)))).toEqual([]);
  });

  for (const [index, example] of examplesOf(page).entries()) {
    test(`example ${index + 1} runs and prints what it says`, async () => {
      let output = await run(page, example);
      for (const [, expected] of example.text.matchAll(/\/\/ => (.*)$/gm)) {
        expect(output).toContain(expected);
        output = output.slice(output.indexOf(expected) + expected.length);
      }
    });
  }
});

// JavaScript has no way to annotate a parameter, or to assert what a value is.
test.each([
  ['ts', []],
  ['js', ['noImplicitAny', 'strictNullChecks', 'useUnknownInCatchVariables'].flatMap((name) => [`--${name}`, 'false'])],
])('the %s examples type-check under strict', async (language, flags) => {
  const folder = project();
  const files = [];
  for (const page of pages) {
    for (const [index, { lang, text }] of examplesOf(page).entries()) {
      if (lang !== language) continue;
      files.push(`${page.replaceAll('/', '-')}-${index + 1}.ts`);
      writeFileSync(join(folder, files.at(-1)), text);
      if (lang === 'ts') await compile(page, join(folder, files.at(-1)));
    }
  }
  expect(files).not.toEqual([]);
  const options = '--ignoreConfig --noEmit --strict --module preserve --target esnext --types node'.split(' ');
  const args = [...options, '--typeRoots', join(ROOT, 'node_modules/@types'), ...flags, ...files];
  const checked = spawnSync(join(ROOT, 'node_modules/.bin/tsc'), args, { cwd: folder, encoding: 'utf8' });
  expect(checked.stdout).toBe('');
  expect(checked.status).toBe(0);
});
