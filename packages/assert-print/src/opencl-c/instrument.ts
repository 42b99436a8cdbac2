/** A debug build of OpenCL C: the source is preprocessed here, rewritten as tokens, and printed on the user's lines. */
import {
  type Conversion,
  elementOf,
  extensionsOf,
  extensionsToTry,
  isNumeric,
  matchBrackets,
  mayNameDouble,
  messageAt,
  printedType,
  printTokens,
  quote,
  SourceError,
  scalars,
  spell,
  splitAtCommas,
  stringValue,
  type Token,
  type Type,
  tokenize,
  undeclaredCalls,
} from '@kernelport/clc/internal';
import { preprocess } from '@kernelport/clc/internal/reflect';
import type { Device, Instrumented, Source } from '@kernelport/core/plugin';
import { layOut } from '../layout.js';
import type { Settings } from '../options.js';
import { createProbe } from '../probe.js';
import { readEach, readSite, type Site } from '../sites.js';
import { callTemplate, recordingFunctions } from './code.js';
import { MARK, markCalls, removeCalls } from './macros.js';
import { generated, passBufferDown } from './pass-buffer.js';

/** A marked call, from its name to its closing parenthesis. */
interface Call {
  readonly mark: Token;
  readonly start: number;
  readonly end: number;
  /** The arguments before their macros were expanded. */
  readonly written: Token;
  readonly args: readonly Token[][];
}

function findCalls(tokens: readonly Token[]): Call[] {
  const partners = matchBrackets(tokens);
  return tokens.flatMap((mark, start) => {
    const end = mark.text.startsWith(MARK) ? partners.get(start + 1) : undefined;
    if (end === undefined) return [];
    return { mark, start, end, written: tokens[start + 2], args: splitAtCommas(tokens.slice(start + 4, end)) };
  });
}

/** Where the checker could not tell an argument's type, the argument is cast to what the conversion names. */
function checkConversion(conversion: Conversion, given: Type | undefined, location: Token): Conversion {
  const { text } = conversion;
  const type = given ? printedType(conversion, given) : conversion.type;
  if (!type) throw new SourceError(location, `'${text}' cannot print '${given?.name}'`);
  if (text.endsWith('p')) return { ...conversion, type: scalars.ulong };
  if (given && isNumeric(given) && elementOf(given).size > Math.max(elementOf(type).size, 4)) {
    throw new SourceError(location, `'${text}' would cut '${given.name}' to 32 bits: put 'l' before its letter`);
  }
  return { ...conversion, type };
}

function readCall({ mark, written, args }: Call, types: readonly Type[] | undefined): Site {
  const name = mark.text.slice(MARK.length);
  if (args.some((tokens) => tokens.some(({ text }) => text.startsWith(MARK)))) {
    throw new SourceError(mark, `the arguments of ${name} cannot hold another assertion or print`);
  }
  const unexpanded = splitAtCommas(tokenize(stringValue([written])));
  const described = args.map((tokens, index) => ({
    text: spell(unexpanded.length === args.length ? unexpanded[index] : tokens),
    literal: tokens.length > 0 && tokens.every(({ kind }) => kind === 'string') ? stringValue(tokens) : undefined,
  }));
  const site = readSite(name, described, mark);
  for (const type of types?.slice(0, site.hasCondition ? 1 : site.operands) ?? []) {
    if (type.kind === 'scalar' || (type.kind === 'pointer' && site.hasCondition)) continue;
    const hint = type.kind === 'vector' ? ': use all() or any() in a condition' : '';
    throw new SourceError(mark, `${name} takes a scalar, not '${type.name}'${hint}`);
  }
  return { ...site, conversions: site.conversions.map((each) => checkConversion(each, types?.[each.argument], mark)) };
}

function replaceCalls(tokens: readonly Token[], calls: readonly Call[], sites: readonly Site[]): Token[] {
  const pieces: (readonly Token[])[] = [];
  let copied = 0;
  calls.forEach(({ mark, start, end, args }, index) => {
    const template = callTemplate(sites[index], index);
    pieces.push(tokens.slice(copied, start));
    pieces.push(template.flatMap((piece) => (typeof piece === 'number' ? args[piece] : generated(mark, piece))));
    copied = end + 1;
  });
  return [...pieces, tokens.slice(copied)].flat();
}

/** Follows the line markers back to the old text, for the drivers that ignore them. */
function originsOf(rewritten: string, source: Source): number[] {
  const oldLines = new Map<string, number>();
  source.text.split('\n').forEach((_, index) => {
    const place = source.locate(index + 1);
    if (place) oldLines.set(`${place.line} ${quote(place.file)}`, index + 1);
  });
  let line = 0;
  let file = '';
  return rewritten.split('\n').map((text) => {
    const marker = /^#line (\d+) (".*")$/s.exec(text);
    if (!marker) return oldLines.get(`${line++} ${file}`) ?? 0;
    line = Number(marker[1]);
    file = marker[2];
    return 0;
  });
}

/** Kernelport's own compiler tells a program of `half` and `double` if it stops at an `#error` without them. */
function preprocessFor({ text, flags }: Source, device: Device, isNative: boolean): ReturnType<typeof preprocess> {
  const marked = { text: markCalls(text), flags };
  const known = isNative ? device.extensions : extensionsOf({});
  const attempt = (more: readonly string[]) =>
    preprocess(marked, { byteOrder: device.byteOrder, extensions: [...known, ...more] });
  const plain = attempt([]);
  if (plain.result || (isNative && !device.features.has('fp16'))) return plain;
  return (
    extensionsToTry(text)
      .map(attempt)
      .find(({ result }) => result) ?? plain
  );
}

export function instrumentCalls(source: Source, device: Device, settings: Settings): Instrumented {
  const { text } = source;
  const isNative = device.nativeLanguages.includes('opencl-c');
  const { result, messages } = preprocessFor(source, device, isNative);
  if (!result) return { text, messages };
  const guesses = result.guesses.names.map((name) =>
    messageAt(
      name,
      `a debug build cannot see the driver's own macros, and takes '${name.text}' to be undefined`,
      'warning',
    ),
  );

  const tokens = passBufferDown(result.tokens);
  const calls = findCalls(tokens);
  if (calls.length === 0) return { ...removeCalls(text, false), messages: guesses };
  const fp64 = isNative ? device.extensions.includes('cl_khr_fp64') : mayNameDouble(result.tokens) && 'software';
  const types = undeclaredCalls(result.tokens, fp64);
  const { results: sites, errors } = readEach(calls, (call) => readCall(call, types.get(call.mark)?.slice(1)));
  if (errors.length > 0) return { text, messages: errors };

  const layout = layOut(sites, settings);
  const rewritten =
    recordingFunctions(layout, fp64 !== false, settings) + printTokens(replaceCalls(tokens, calls, sites));
  return {
    text: rewritten,
    origins: originsOf(rewritten, source),
    messages: [...messages, ...guesses],
    probe: createProbe(layout, source.files, settings),
  };
}
