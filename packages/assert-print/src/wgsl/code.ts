/** The WGSL that writes records. WGSL has no overloads, so the compiler's own type rules check a format's arguments. */
import { elementOf, lanesOf, type NumericType } from '@kernelport/clc/internal';
import { BUFFER, claimArguments, type Layout, operandTags, RECORD_HEADER_WORDS, watchTest } from '../layout.js';
import type { Settings } from '../options.js';
import { comparisonTest, type Site, type Template } from '../sites.js';

const tagOf = (name: (typeof operandTags)[number]) => `${operandTags.indexOf(name)}u`;

const SHARED = `
var<private> ${BUFFER}_ids: array<vec3u, 3>;

fn ${BUFFER}_claim(site: u32, counter: u32, start: u32, stride: u32, capacity: u32) -> u32 {
  let place = atomicAdd(&${BUFFER}[counter], 1u);
  if place == 0xffffffffu { atomicAdd(&${BUFFER}[counter + 1u], 1u); }
  if place >= capacity { return 0u; }
  let at = start + place * stride;
  atomicStore(&${BUFFER}[at], site);
  for (var i = 0u; i < 9u; i++) { atomicStore(&${BUFFER}[at + 1u + i], ${BUFFER}_ids[i / 3u][i % 3u]); }
  return at + ${RECORD_HEADER_WORDS}u;
}

fn ${BUFFER}_tag(half: f32, minus_one: f32) -> u32 {
  if half > 0.0 { return ${tagOf('float')}; }
  if minus_one < 0.0 { return ${tagOf('int')}; }
  return ${tagOf('uint')};
}`;

function isFloat(type: NumericType): boolean {
  return elementOf(type).family === 'float';
}

function shaped(type: NumericType, scalar: string): string {
  return type.kind === 'vector' ? `vec${type.lanes}<${scalar}>` : scalar;
}

function siteFunction(layout: Layout, index: number, { watch }: Settings): string {
  const { operands, conversions, isPrint } = layout.sites[index];
  const parameters = operands > 0 ? ['tag: u32'] : [];
  const words: string[] = [];
  for (let operand = 0; operand < operands; operand++) {
    parameters.push(`v${operand}: u32`);
    words.push('tag', `v${operand}`, '0u');
  }
  for (const { type, argument } of conversions) {
    parameters.push(`v${argument}: ${shaped(type, 'u32')}`);
    for (let lane = 0; lane < lanesOf(type); lane++)
      words.push(`v${argument}${type.kind === 'vector' ? `[${lane}]` : ''}`);
  }
  return [
    `fn ${BUFFER}_site${index}(${parameters.join(', ')}) {`,
    ...(isPrint && watch ? [`  if !(${watchTest(watch, (axis) => `${BUFFER}_ids[0][${axis}]`)}) { return; }`] : []),
    `  let at = ${BUFFER}_claim(${claimArguments(layout, index)});`,
    '  if at == 0u { return; }',
    ...words.map((word, offset) => `  atomicStore(&${BUFFER}[at + ${offset}u], ${word});`),
    '}',
  ].join('\n');
}

/** What goes after the program. */
export function recordingFunctions(layout: Layout, binding: number, settings: Settings): string {
  const buffer = `@group(0) @binding(${binding}) var<storage, read_write> ${BUFFER}: array<atomic<u32>>;`;
  return ['', buffer, SHARED, ...layout.sites.map((_, index) => siteFunction(layout, index, settings)), ''].join('\n');
}

/**
 * Putting the operands in one array gives a literal the type of the other operand. That type shows in what 1 / 2 and
 * 0 - 1 come to in it.
 */
function comparisonTemplate(site: Site, record: string): Template {
  const [all, one] = [`${BUFFER}_operands`, `${BUFFER}_one`];
  const operands = Array.from({ length: site.operands }, (_, operand) => `${all}[${operand}]`);
  const tag = `${BUFFER}_tag(f32(${one} / 2), f32(${one} - 2))`;
  const bits = operands.map((operand) => `, bitcast<u32>(${operand})`).join('');
  return [
    `{ let ${all} = array(`,
    ...operands.flatMap((_, operand) => ['(', operand, '),']),
    `); if !(${comparisonTest(site, operands)}) { let ${one} = select(${all}[0], 1, true); ${record}(${tag}${bits}); } }`,
  ];
}

/** A statement that evaluates each argument at most once. */
export function callTemplate(site: Site, index: number): Template {
  const record = `${BUFFER}_site${index}`;
  if (site.operands > 0) return comparisonTemplate(site, record);
  const copies = site.conversions.flatMap(({ type, argument }) => {
    const annotation = isFloat(type) ? `: ${shaped(type, 'f32')}` : '';
    return [`let ${BUFFER}_${argument}${annotation} = (`, argument, ');'];
  });
  const bits = site.conversions.map(({ type, argument }) => {
    const value = `${BUFFER}_${argument}`;
    // `|` takes integers of either sign, and bools, but no floats.
    const checked = isFloat(type) ? value : `${value} | ${value}`;
    return isFloat(type) || type.kind === 'vector' ? `bitcast<${shaped(type, 'u32')}>(${checked})` : `u32(${checked})`;
  });
  const block = ['{', ...copies, `${record}(${bits.join(', ')}); }`];
  return site.hasCondition ? [`if ${site.isPrint ? '' : '!'}(`, 0, ')', ...block] : block;
}
