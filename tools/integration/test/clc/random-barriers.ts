import fc from 'fast-check';

/** Conditions on which a whole group agrees, whether WGSL can prove it or not. */
const AGREED = [
  '(u & 1)',
  '(u % 3 == 0)',
  '(in[u & 63] & 2)',
  '(out[1000] + u & 4)',
  '((get_global_id(0) / 8 ^ u) & 1)',
];
const OWN = ['(v & 1)', '(get_local_id(0) < 3)'];

interface Scope {
  readonly depth: number;
  /** Whether all items of a group are here together. */
  readonly together: boolean;
  readonly jumps: readonly string[];
  readonly calls: readonly string[];
}

function block(scope: Scope): fc.Arbitrary<string> {
  return fc.array(statement(scope), { minLength: 1, maxLength: 4 }).map((statements) => `{ ${statements.join('\n')} }`);
}

function statement(scope: Scope): fc.Arbitrary<string> {
  const { depth, together, jumps, calls } = scope;
  const agreed = fc.constantFrom(...AGREED);
  const simple = ['v = v * 5 + u;', ...(together ? ['u = u * 7 + 3;', ...calls] : ['v ^= v >> 3;'])];
  const choices = [fc.constantFrom(...simple)];
  if (jumps.length > 0) choices.push(fc.tuple(agreed, fc.constantFrom(...jumps)).map(([c, jump]) => `if ${c} ${jump}`));
  if (depth === 0) return fc.oneof(...choices);

  const inner = (changes: Partial<Scope>) =>
    fc.constant(0).chain(() => block({ ...scope, depth: depth - 1, ...changes }));
  const body = inner({ jumps: [...jumps, 'break;', 'continue;'] });
  const arm = inner({ jumps: [...jumps, 'break;'] });
  const bound = fc.constantFrom('2', 'u % 3', 'out[1000] + 2');
  const i = `i${depth}`;
  return fc.oneof(
    ...choices,
    fc.tuple(agreed, inner({}), inner({})).map(([c, yes, no]) => `if ${c} ${yes} else ${no}`),
    fc.tuple(fc.constantFrom(...OWN), inner({ together: false, jumps: [] })).map(([c, yes]) => `if ${c} ${yes}`),
    fc.tuple(bound, body).map(([n, turn]) => `for (uint ${i} = 0; ${i} < ${n}; ${i}++) ${turn}`),
    fc.tuple(bound, body).map(([n, turn]) => `{ uint ${i} = 0; do ${turn} while (++${i} < ${n}); }`),
    fc
      .tuple(agreed, arm, arm)
      .map(([c, one, other]) => `switch (${c} + u % 2) { case 1: ${one} break; default: ${other} }`),
  );
}

const EXCHANGE = `ring[get_local_id(0)] = v; barrier(CLK_LOCAL_MEM_FENCE);
  v += ring[(get_local_id(0) + 1) & 7]; barrier(CLK_LOCAL_MEM_FENCE);`;

/** Well-defined kernels, each with a helper, that nest barriers in every kind of control flow. */
export function randomBarrierKernels(count: number, seed: number): string {
  const helper = block({ depth: 2, together: true, jumps: ['return v + 1;'], calls: [`{ ${EXCHANGE} }`] });
  const calls = [`{ ${EXCHANGE} }`, 'v = HELPER(out, in, ring, u, v);'];
  const kernel = block({ depth: 3, together: true, jumps: ['{ out[get_global_id(0)] = ~v; return; }'], calls });
  const programs = fc.sample(fc.tuple(helper, kernel), { numRuns: count, seed }).map(
    ([helperBody, kernelBody], i) => `
    uint helper${i}(global uint* out, global uint* in, local uint* ring, uint u, uint v) { ${helperBody} return v; }
    kernel void random${i}(global uint* out, global uint* in) {
      local uint ring[8];
      uint u = get_group_id(0) + ${i}, v = in[get_global_id(0)];
      ${kernelBody.replaceAll('HELPER', `helper${i}`)}
      out[get_global_id(0)] = v + u;
    }`,
  );
  return programs.join('\n');
}
