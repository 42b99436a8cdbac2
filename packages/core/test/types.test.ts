import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

const pathOf = (path) => fileURLToPath(new URL(path, import.meta.url));

test("a consumer's natural code type-checks, and its mistakes do not", () => {
  const options = '--ignoreConfig --noEmit --strict --module nodenext --target esnext --types node'.split(' ');
  const output = execFileSync(pathOf('../../../node_modules/.bin/tsc'), [
    ...options,
    ...['consumer.ts', 'typed-buffers.ts'].map(pathOf),
  ]);
  expect(`${output}`).toBe('');
});
