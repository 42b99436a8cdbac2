import { readFileSync } from 'node:fs';
import fc from 'fast-check';

const SAMPLE = readFileSync(new URL('language.cl', import.meta.url), 'utf8');
const [HEADER, ...KERNELS] = SAMPLE.split(/^(?=kernel )/m);
const DEVICE_KERNEL = `kernel void device(global float4* out, constant half* h, local uint* shared, float3 v) {
  local float tile[4][4];
  size_t i = get_global_id(0);
  tile[i % 4][get_local_id(1)] = max(v.x, 0.5f) + vload_half(i, h);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (atomic_cmpxchg(shared, 0, atomic_inc(shared + 1))) printf("%s %v3hlf %lu", "v", v, i);
  out[i].xz = clamp(v.xy, 0.0f, tile[0][0]);
}`;

const split = (text: string) => text.match(/\s*(?:[\w.]+|"[^"\n]*"|[-+<>=&|#]+|\S)/g);
const PROGRAMS = [...KERNELS, DEVICE_KERNEL].map((kernel) => split(HEADER + kernel));
const EXTRA_WORDS = String.raw`void half double ulong16 volatile extern typedef _Pragma defined __VA_OPT__ ... \ ' " /* 0x 1e999
  4294967296 -1 0 [] () {} é \0 goto vec_step __attribute__((aligned)) __attribute__((packed)) NULL #else #line event_t`;
const WORDS = [...new Set([...PROGRAMS.flat(), ...EXTRA_WORDS.split(/\s+/).map((word) => ` ${word}`)])];

/** Swapping a word for one of its own sort often leaves the syntax whole, and so reaches the checker. */
const sortOf = (word: string) => (/^\s*[\w"]/.test(word) ? 'word' : /[-+*/%<>=&|^!]/.test(word) ? 'operator' : 'other');

const edit = fc.record({
  kind: fc.constantFrom('swap', 'swap', 'swap', 'swap', 'insert', 'delete', 'copy'),
  at: fc.nat(),
  other: fc.nat(),
  length: fc.integer({ min: 1, max: 8 }),
});

/** Programs that are a few edits away from valid ones. */
export const mutatedProgram = fc
  .tuple(fc.constantFrom(...PROGRAMS), fc.array(edit, { minLength: 1, maxLength: 3 }))
  .map(([program, edits]) => {
    const words = [...program];
    for (const { kind, at, other, length } of edits) {
      const index = at % words.length;
      const from = other % words.length;
      if (kind === 'delete') words.splice(index, length);
      else if (kind === 'copy') words.splice(index, 0, ...words.slice(from, from + length));
      else if (kind === 'insert') words.splice(index, 0, WORDS[other % WORDS.length]);
      else {
        const similar = (length > 2 ? words : WORDS).filter((word) => sortOf(word) === sortOf(words[index]));
        words[index] = ` ${similar[other % similar.length].trim()}`;
      }
    }
    return words.join('');
  });
