import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { publicEntries, reportOn } from '../src/api-reports.mjs';

test.each(publicEntries())('the API report of $specifier is current', (entry) => {
  expect(reportOn(entry), 'If the change is meant, run `npm run api`').toBe(readFileSync(entry.report, 'utf8'));
});
