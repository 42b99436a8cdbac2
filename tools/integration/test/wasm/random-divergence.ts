/**
 * Well-defined kernels whose items part ways in every kind of control flow. They mix values that are the same for all
 * items (`u`), that grow evenly (`g`), and that differ freely (`v`, `w`), since each takes other code in a batch.
 */
import fc from 'fast-check';

/** Each item has `out[id]`, and `SLOTS - 1` more at multiples of the global size. */
export const SLOTS = 3;
export const INPUT_LENGTH = 512;

const VALUES = [
  'u',
  'g',
  'v',
  'w',
  '7u',
  'id',
  'in[u & 255]',
  'in[id]',
  'in[2 * id + 1]',
  'in[300 - id]',
  'in[v & 255]',
  'in[min(id + 1, 40u)]',
  'own[u & 3]',
  'own[v & 3]',
  'pair.first',
  '(uint)(big >> 29)',
  '(uint)small',
  '(uint)quad.z',
  '((global const uchar*)in)[id]',
  '(uint)((global const short*)in)[id + 3]',
  '((global const uint4*)in)[w & 63].w',
];

const value = fc.constantFrom(...VALUES);

const expression = fc.oneof(
  value,
  fc.tuple(value, fc.constantFrom('+', '-', '*', '^', '&', '<<', '>>'), value).map((parts) => `(${parts.join(' ')})`),
  fc.tuple(value, fc.constantFrom('/', '%'), value).map(([a, operator, b]) => `(${a} ${operator} (${b} | 1u))`),
  fc.tuple(value, value).map(([a, b]) => `(uint)((int)${a} / (int)((${b} & 0xff) + 2))`),
  fc.tuple(value, value, value).map(([a, b, c]) => `(${a} & 1 ? ${b} : ${c})`),
  fc.tuple(value, value).map(([a, b]) => `(uint)((float)(${a} & 0xfff) * 0.5f + (double)(${b} & 0xff))`),
);

const comparison = fc.oneof(
  fc.tuple(value, fc.constantFrom(1, 2, 6)).map(([a, bits]) => `(${a} & ${bits})`),
  fc
    .tuple(fc.constantFrom('id', 'g', '(int)id - 20', '2 * id'), fc.constantFrom('<', '<=', '>', '>=', '==', '!='))
    .chain((parts) =>
      fc.constantFrom('0', '5', '16', '33', '(u & 63)').map((bound) => `(${parts.join(' ')} ${bound})`),
    ),
  fc.constantFrom('(big > (ulong)v << 32)', '(u % 3)', 'flag'),
);

const condition = fc.oneof(
  comparison,
  comparison.map((inner) => `(!${inner})`),
  fc.tuple(comparison, fc.constantFrom('&&', '||'), comparison).map((parts) => `(${parts.join(' ')})`),
);

const UPDATES = [
  'v = v * 5 + @;',
  'w = @;',
  'u = u * 7 + 3;',
  'g += u & 3;',
  'own[w & 3] += @;',
  'own[u & 3] ^= @;',
  'pair.first = pair.second + @; pair.second++;',
  'big = big * 0x100000003ul + @;',
  'small += @;',
  'quad = quad.yzwx + (uint4)(@, u, 1, v);',
  'quad = select(quad, (uint4)(@), quad > (uint4)(v));',
  'flag = @ & 4;',
  'out[get_global_size(0) + id] += @;',
  'out[2 * get_global_size(0) + (get_global_size(0) - 1 - id)] ^= @;',
  'v += atomic_add(out + get_global_size(0) + id, @);',
];

const update = fc
  .tuple(fc.constantFrom(...UPDATES), expression)
  .map(([template, operand]) => template.replace('@', operand));

function block(depth: number, jumps: readonly string[], calls: readonly string[]): fc.Arbitrary<string> {
  const jump = fc.tuple(condition, fc.constantFrom(...jumps)).map(([test, statement]) => `if (${test}) ${statement}`);
  const simple = [update, update, update, jump, ...calls.map((call) => fc.constant(call))];
  const inner = (...more: string[]) => fc.constant(0).chain(() => block(depth - 1, [...jumps, ...more], calls));
  const [body, arm] = [inner('break;', 'continue;'), inner('break;')];
  const i = `i${depth}`;
  const header = fc.constantFrom(
    `0; ${i} < 3; ${i}++`,
    `0; ${i} < u % 3 && ${i} < 4; ${i}++`,
    `0; ${i} < (v & 3); ${i}++`,
    `id; ${i} < 70; ${i} += 24`,
  );
  const nested = [
    fc.tuple(condition, inner(), inner()).map(([test, yes, no]) => `if (${test}) ${yes} else ${no}`),
    fc.tuple(condition, inner()).map(([test, yes]) => `if (${test}) ${yes}`),
    fc.tuple(header, body).map(([parts, turn]) => `for (uint ${i} = ${parts}) { ${turn} w += ${i}; }`),
    fc
      .tuple(body, condition)
      .map(([turn, test]) => `{ uint ${i} = 0; do ${turn} while (++${i} < 3 && ${test}); v ^= ${i}; }`),
    fc
      .tuple(value, arm, arm, arm)
      .map(([on, a, b, c]) => `switch (${on} % 4) { case 1: ${a} case 2: ${b} break; default: ${c} }`),
  ];
  return fc
    .array(fc.oneof(...simple, ...(depth > 0 ? nested : [])), { minLength: 1, maxLength: 4 })
    .map((statements) => `{ ${statements.join('\n')} }`);
}

const STATE = `uint id = get_global_id(0), g = id + u, w = ~v, own[4] = {1, u, v};
  Pair pair = {u, 2}; ulong big = v; char small = id; uint4 quad = (uint4)(id, u, v, 9); bool flag = false;`;

const DIGEST =
  'v + 3 * w + 5 * g + 7 * u + own[v & 3] + pair.first + (uint)(big >> 20) + small + quad.x + 3 * quad.w + flag';

/** Kernels named `k0`, `k1` and so on. */
export function randomDivergentKernels(count: number, seed: number): string {
  const helper = block(2, ['return v + 1;', 'return u;'], []);
  const kernel = block(3, ['{ out[id] = ~v; return; }'], ['v += HELPER(out, in, u, w);']);
  const programs = fc.sample(fc.tuple(helper, kernel), { numRuns: count, seed }).map(
    ([helperBody, kernelBody], index) => `
uint helper${index}(global uint* out, global const uint* in, uint u, uint v) { ${STATE} ${helperBody} return ${DIGEST}; }
kernel void k${index}(global uint* out, global const uint* in, uint u) {
  uint v = in[get_global_id(0)]; ${STATE} ${kernelBody.replaceAll('HELPER', `helper${index}`)} out[id] = ${DIGEST};
}`,
  );
  return `typedef struct { uint first, second; } Pair;${programs.join('')}`;
}
