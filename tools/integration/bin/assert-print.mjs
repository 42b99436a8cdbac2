#!/usr/bin/env node
/** Checks assert-print's records on one device, with no test framework. */
import { parseArgs } from 'node:util';
import { casesFor } from '../test/assert-print/cases.mjs';
import { makeTarget } from '../test/conformance/target.mjs';

const { values: recipe } = parseArgs({
  options: { device: { type: 'string', default: 'fastest' }, language: { type: 'string', default: 'opencl-c' } },
});
const target = await makeTarget(recipe);
const cases = casesFor(recipe.language);
let passed = 0;
for (const { name, run } of cases) {
  try {
    await run(target);
    passed++;
  } catch (error) {
    console.log(`FAILED ${name}\n${error.stack}\n`);
    process.exitCode = 1;
  }
}
console.log(`${recipe.device}, ${recipe.language}: ${passed} of ${cases.length} passed`);
