// Runs the cases that need no page on this runtime's WebGPU, and exits with status 1 if any fails.
import { runGroup } from './all-cases.mjs';
import { gpu } from './gpu.mjs';

const failures = [];
for (const [group, kind] of [['textures', 'own'], ['sharing']]) {
  failures.push(...(await runGroup(group, kind, gpu)));
}
console.log(failures.join('\n') || 'All cases passed');
process.exitCode = failures.length > 0 ? 1 : 0;
