import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

const MAIN = fileURLToPath(new URL('../dist/main.js', import.meta.url));
const run = (...args: string[]) => spawnSync(process.execPath, [MAIN, ...args], { encoding: 'utf8' });

test.each(['0:0', 'webgpu', 'wasm'])('shows both builds on %s', (device) => {
  const { status, stdout } = run('--device', device, '--groups', '3', '--items', '5');
  expect(status).toBe(0);
  expect(stdout).toContain(`Debug build
item 0: 3 groups of 5 items
item 0: int -2147483648, uint 4294967295
item 0: long -9223372036854775808, ulong 18446744073709551615
item 0: float 3.141593, float4 0.5,1.0,1.5,2.0
item 14: the last square is 196
An assertion failed in kernel squares`);
  expect(stdout).toContain(`item (14, 0, 0), local (4, 0, 0), group (2, 0, 0): item 14 has no neighbour on its right

Release build, with NDEBUG
No prints and no assertions; all 15 squares are right
`);
});

test.each([
  [['--device', '9:9'], /wasm:0:0/],
  [['--groups', '0'], /--groups must be a whole number/],
])('refuses %j', (args, message) => {
  const { status, stderr } = run(...args);
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
});
