/** Runs every `js` block of the docs as a program. A line that ends in `// => text` must print that text. */
import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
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

async function run(code) {
  const folder = mkdtempSync(join(tmpdir(), 'kernelport-example-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  symlinkSync(join(ROOT, 'tools/checks/node_modules'), join(folder, 'node_modules'));
  writeFileSync(join(folder, 'example.mjs'), code);
  const { stdout } = await promisify(execFile)(process.execPath, ['example.mjs'], { cwd: folder });
  return stdout;
}

const pages = filesMatching(/(?<!\.api|CHANGELOG)\.md$/);

describe.each(pages)('%s', (page) => {
  test('links to files that exist', () => {
    const targets = [...tokensOf(page, 'link'), ...tokensOf(page, 'image')].map(({ href }) => href.split('#')[0]);
    const local = targets.filter((target) => target && !/^\w+:/.test(target));
    expect(local.filter((target) => !existsSync(join(ROOT, dirname(page), target)))).toEqual([]);
  });

  const examples = tokensOf(page, 'code').filter(({ lang }) => lang === 'js');
  for (const [index, { text }] of examples.entries()) {
    test(`example ${index + 1} runs and prints what it says`, async () => {
      let output = await run(text);
      for (const [, expected] of text.matchAll(/\/\/ => (.*)$/gm)) {
        expect(output).toContain(expected);
        output = output.slice(output.indexOf(expected) + expected.length);
      }
    });
  }
});
