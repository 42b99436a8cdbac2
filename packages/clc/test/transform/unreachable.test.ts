import { expect, test } from 'vitest';
import { irOf } from '../front/helpers.js';

test.each([
  'return; *out = 77;',
  'if (n) return; else return; *out = 77;',
  'switch (n) { case 1: return; default: return; } *out = 77;',
  'while (n) { if (*out) break; else continue; *out = 77; }',
])('drops the last store of `%s`', (body) => {
  expect(irOf(body).join()).not.toContain('77');
});

test.each([
  'if (n) return; *out = 77;',
  'switch (n) { case 1: return; } *out = 77;',
  'switch (n) { case 1: if (*out) break; return; default: return; } *out = 77;',
  'while (n) return; *out = 77;',
  'if (n) goto end; return; end: *out = 77;',
])('keeps the last store of `%s`', (body) => {
  expect(irOf(body)).toContainEqual(expect.stringContaining('(*out) = 77'));
});
