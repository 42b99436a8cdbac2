/** The OpenCL C that writes records. */
import { elementOf, lanesOf, type NumericType } from '@kernelport/clc/internal';
import {
  BUFFER,
  claimArguments,
  type Layout,
  operandTags,
  RECORD_HEADER_WORDS,
  watchTest,
  wordsPerLane,
} from '../layout.js';
import type { Settings } from '../options.js';
import { comparisonTest, type Site, type Template } from '../sites.js';

/** Gives the index at which the record's values go, or 0 if there is no room. */
const CLAIM = `
uint ${BUFFER}_claim(__global uint* words, uint site, uint counter, uint start, uint stride, uint capacity) {
  uint place = atomic_inc(words + counter);
  if (place == 0xffffffffu) atomic_inc(words + counter + 1);
  if (place >= capacity) return 0;
  uint at = start + place * stride;
  words[at] = site;
${['global_id', 'local_id', 'group_id']
  .flatMap((id, row) => [0, 1, 2].map((axis) => `  words[at + ${1 + 3 * row + axis}] = (uint)get_${id}(${axis});`))
  .join('\n')}
  return at + ${RECORD_HEADER_WORDS};
}`;

/** The bits of a double. Where `double` is narrowed to `float`, the first overload is the only one. */
const DOUBLE_BITS = `
ulong __attribute__((overloadable)) ${BUFFER}_bits(float x) {
  ulong size = as_uint(x) & 0x7fffffffu, bias = size < 0x7f800000u ? 1023 - 127 : 2047 - 255;
  return (size < 0x800000u ? 0 : (size << 29) + (bias << 52)) | (ulong)(as_uint(x) >> 31) << 63;
}
ulong __attribute__((overloadable)) ${BUFFER}_bits(double x) { return as_ulong(x); }`;

/** Expressions for the words of one lane. */
function wordsOf(lane: string, type: NumericType): string[] {
  const isFloat = elementOf(type).family === 'float';
  if (wordsPerLane(type) === 1) return [isFloat ? `as_uint(${lane})` : `(uint)${lane}`];
  const bits = isFloat ? `${BUFFER}_bits(${lane})` : `as_ulong(${lane})`;
  return [`(uint)${bits}`, `(uint)(${bits} >> 32)`];
}

/** The driver picks the overload, since only it knows how wide `size_t` is. */
function operandFunction(name: string, tag: number): string {
  const bits = name === 'long' || name === 'ulong' || name === 'double' ? 'as_ulong(x)' : '(ulong)as_uint(x)';
  const body = `return (uint3)(${tag}u, (uint)${bits}, (uint)(${bits} >> 32));`;
  return `uint3 __attribute__((overloadable)) ${BUFFER}_operand(${name} x) { ${body} }`;
}

function siteFunction(layout: Layout, index: number, { watch }: Settings): string {
  const { operands, conversions, isPrint } = layout.sites[index];
  const parameters = ['__global uint* words'];
  const words: string[] = [];
  for (let operand = 0; operand < operands; operand++) {
    parameters.push(`uint3 v${operand}`);
    words.push(...['x', 'y', 'z'].map((lane) => `v${operand}.${lane}`));
  }
  for (const { type, argument } of conversions) {
    parameters.push(`${type.name} v${argument}`);
    for (let lane = 0; lane < lanesOf(type); lane++) {
      words.push(...wordsOf(`v${argument}${type.kind === 'vector' ? `.s${lane.toString(16)}` : ''}`, type));
    }
  }
  return [
    `void ${BUFFER}_site${index}(${parameters.join(', ')}) {`,
    ...(isPrint && watch ? [`  if (!(${watchTest(watch, (axis) => `(uint)get_global_id(${axis})`)})) return;`] : []),
    `  uint at = ${BUFFER}_claim(words, ${claimArguments(layout, index)});`,
    '  if (at == 0) return;',
    ...words.map((word, offset) => `  words[at + ${offset}] = ${word};`),
    '}',
  ].join('\n');
}

/** What goes in front of the program. */
export function recordingFunctions(layout: Layout, fp64: boolean, settings: Settings): string {
  const compares = layout.sites.some(({ operands }) => operands > 0);
  const tags = compares ? operandTags.filter((name) => fp64 || name !== 'double') : [];
  const sites = layout.sites.map((_, index) => siteFunction(layout, index, settings));
  const printsDouble = layout.sites.some(({ conversions }) =>
    conversions.some(({ type }) => elementOf(type).name === 'double'),
  );
  return [
    '#line 1 "<assert-print>"',
    CLAIM,
    ...(printsDouble ? [DOUBLE_BITS] : []),
    ...tags.map(operandFunction),
    ...sites,
    '',
  ].join('\n');
}

/** An expression of type `void` that evaluates each argument at most once. */
export function callTemplate(site: Site, index: number): Template {
  const record = `${BUFFER}_site${index}(${BUFFER}`;
  if (site.operands > 0) {
    const names = Array.from({ length: site.operands }, (_, operand) => `${BUFFER}_${operand}`);
    // Adding 0 drops the operand's address space and qualifiers.
    const copies = names.flatMap((name, operand) => ['__typeof__((', operand, `) + 0) ${name} = (`, operand, ');']);
    const operands = names.map((name) => `, ${BUFFER}_operand(${name})`).join('');
    return ['({', ...copies, `if (!(${comparisonTest(site, names)})) ${record}${operands}); })`];
  }
  const values = site.conversions.flatMap(({ text, type, argument }) => {
    const cast =
      type.kind === 'vector' ? `convert_${type.name}` : `(${type.name})${text.endsWith('p') ? '(size_t)' : ''}`;
    return [`, ${cast}(`, argument, ')'];
  });
  const call = [record, ...values, ')'];
  if (!site.hasCondition) return call;
  return site.isPrint ? ['((', 0, ') ?', ...call, ': (void)0)'] : ['((', 0, ') ? (void)0 :', ...call, ')'];
}
