/** What a call asks for, whatever its language. */
import { bindFormat, type Conversion, type Location, messageAt, SourceError } from '@kernelport/clc/internal';
import type { CompilerMessage } from '@kernelport/core/plugin';
import { comparisons } from './names.js';

/** One argument of a call. */
export interface Argument {
  /** As the user wrote it. */
  readonly text: string;
  /** Its value, if it is a string literal. */
  readonly literal: string | undefined;
}

/** One call in the source. */
export interface Site {
  readonly name: string;
  readonly location: Location;
  readonly isPrint: boolean;
  /** Whether its first argument is a condition. */
  readonly hasCondition: boolean;
  /** How many of its first arguments it compares: 0, 2, or 3 with a tolerance. */
  readonly operands: number;
  readonly expression: string;
  readonly format?: string;
  /** Each `argument` counts among all of the call's. A language sets `type` to the one that it records. */
  readonly conversions: readonly Conversion[];
}

/** The code that replaces a call: pieces of text, and the positions of arguments. */
export type Template = readonly (string | number)[];

function checkCount(name: string, args: readonly Argument[], location: Location, parameters: readonly string[]): void {
  const isVariadic = parameters.includes('format');
  const fits = isVariadic ? args.length >= parameters.length : args.length === parameters.length;
  if (!fits || args.some(({ text }) => text === '')) {
    throw new SourceError(location, `expected ${name}(${parameters.join(', ')}${isVariadic ? ', …' : ''})`);
  }
}

export function readSite(name: string, args: readonly Argument[], location: Location): Site {
  const site = { name, location, isPrint: name.startsWith('PRINT'), hasCondition: false, operands: 0, conversions: [] };
  const [a, b, tolerance] = args.map(({ text }) => text);
  if (name === 'assert') {
    checkCount(name, args, location, ['condition']);
    return { ...site, hasCondition: true, expression: a };
  }
  if (name === 'assert_near') {
    checkCount(name, args, location, ['a', 'b', 'tolerance']);
    return { ...site, operands: 3, expression: `${a} is within ${tolerance} of ${b}` };
  }
  if (comparisons.has(name)) {
    checkCount(name, args, location, ['a', 'b']);
    return { ...site, operands: 2, expression: `${a} ${comparisons.get(name)} ${b}` };
  }

  const hasCondition = name !== 'PRINT';
  checkCount(name, args, location, hasCondition ? ['condition', 'format'] : ['format']);
  const first = hasCondition ? 1 : 0;
  const textOf = (index: number) => args[first + index].literal?.split('\0')[0];
  const { format, conversions, used } = bindFormat(args.length - first, textOf, location);
  const extra = args[first + used];
  if (extra) throw new SourceError(location, `the format has no conversion for '${extra.text}'`);
  const placed = conversions.map((conversion) => ({ ...conversion, argument: first + conversion.argument }));
  return { ...site, hasCondition, expression: hasCondition ? a : '', format, conversions: placed };
}

/** The test of a comparison, which reads the same in both languages. A NaN is near nothing, an infinity near itself. */
export function comparisonTest(site: Site, [a, b, tolerance]: readonly string[]): string {
  if (site.operands === 2) return `${a} ${comparisons.get(site.name)} ${b}`;
  return `${a} == ${b} || (${a} > ${b} && ${a} - ${b} <= ${tolerance}) || (${b} > ${a} && ${b} - ${a} <= ${tolerance})`;
}

/** Reads each call, and collects the errors so that one build reports them all. */
export function readEach<Call, Result>(
  calls: readonly Call[],
  read: (call: Call) => Result,
): { results: Result[]; errors: CompilerMessage[] } {
  const results: Result[] = [];
  const errors: CompilerMessage[] = [];
  for (const call of calls) {
    try {
      results.push(read(call));
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      errors.push(messageAt(error.location, error.message));
    }
  }
  return { results, errors };
}
