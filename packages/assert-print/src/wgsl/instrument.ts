/** A debug build of WGSL: each call is rewritten where it stands. Every line keeps its number. */
import {
  type Conversion,
  elementOf,
  integerOf,
  lanesOf,
  SourceError,
  stringValue,
  vectorOf,
} from '@kernelport/clc/internal';
import {
  applyEdits,
  type Instrumented,
  type Source,
  spellTokens,
  type TextEdit,
  type TextToken,
} from '@kernelport/core/plugin';
import { layOut } from '../layout.js';
import type { Settings } from '../options.js';
import { createProbe } from '../probe.js';
import { readEach, readSite, type Site, type Template } from '../sites.js';
import type { Call, Scan } from './calls.js';
import { callTemplate, recordingFunctions } from './code.js';
import { captureIds } from './entry-points.js';

/** WebGPU's highest binding number. */
const LAST_BINDING = 999;

function freeBinding(tokens: readonly TextToken[]): number {
  const numbers = new Set(tokens.map(({ text }) => Number.parseInt(text, 10)));
  let binding = LAST_BINDING;
  while (numbers.has(binding) && binding > LAST_BINDING / 2) binding--;
  return binding;
}

function textOf(text: string, tokens: readonly TextToken[]): string {
  return tokens.length > 0 ? text.slice(tokens[0].start, tokens[tokens.length - 1].end) : '';
}

function checkConversion(conversion: Conversion, location: Site['location']): Conversion {
  const { text, type } = conversion;
  if (text.endsWith('p') || lanesOf(type) > 4) throw new SourceError(location, `WGSL has no type for '${text}'`);
  const { size, family } = elementOf(type);
  if (size < 8) return conversion;
  return { ...conversion, type: vectorOf(integerOf(4, family === 'signed' ? family : 'unsigned'), lanesOf(type)) };
}

function readCall(source: Source, { name, args }: Call): Site {
  const location = { file: '', line: name.line, ...source.locate(name.line), column: name.column };
  const described = args.map((tokens) => {
    const isLiteral = tokens.length > 0 && tokens.every(({ text }) => /^".*"$/.test(text));
    return {
      text: spellTokens(tokens),
      literal: isLiteral ? stringValue(tokens.map(({ text }) => ({ text, ...location }))) : undefined,
    };
  });
  const site = readSite(name.text, described, location);
  return { ...site, conversions: site.conversions.map((conversion) => checkConversion(conversion, location)) };
}

function replaceCall(text: string, { name, args, close }: Call, template: Template): TextEdit {
  let line = name.line;
  const pieces = template.map((piece) => {
    if (typeof piece === 'string') return piece;
    const tokens = args[piece];
    const breaks = '\n'.repeat(tokens[0].line - line);
    line = tokens[tokens.length - 1].line;
    return breaks + textOf(text, tokens);
  });
  return { start: name.start, end: close.end, text: pieces.join('') };
}

export function instrumentCalls(source: Source, { tokens, calls, ndebug }: Scan, settings: Settings): Instrumented {
  const { text } = source;
  const { results: sites, errors } = readEach(calls, (call) => readCall(source, call));
  if (errors.length > 0) return { text, messages: errors };
  const layout = layOut(sites, settings);
  const edits = calls.map((call, index) => replaceCall(text, call, callTemplate(sites[index], index)));
  return {
    text:
      applyEdits(text, [...captureIds(tokens), ...edits]).text +
      ndebug +
      recordingFunctions(layout, freeBinding(tokens), settings),
    probe: createProbe(layout, source.files, settings),
  };
}
