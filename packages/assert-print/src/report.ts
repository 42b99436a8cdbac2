/** The words of a `KernelAssertionError`. */
import type { ScalarType } from '@kernelport/clc/internal';
import type { ProbedLaunch, Size3, Source } from '@kernelport/core/plugin';
import type { AssertionCount, AssertionFailure } from './records.js';

const SHOWN_ASSERTIONS = 10;
const SHOWN_ITEMS = 3;
const SHOWN_COLUMNS = 160;

interface Operand {
  readonly type: ScalarType;
  readonly value: number | bigint;
}

interface Failed {
  readonly assertion: AssertionCount;
  readonly failures: readonly AssertionFailure[];
}

/** A `float` gets the fewest digits that tell it from its neighbours. */
function describeOperand({ type, value }: Operand): string {
  if (Object.is(value, -0)) return '-0';
  for (let digits = 1; type.name === 'float' && digits <= 9; digits++) {
    const short = Number(Number(value).toPrecision(digits));
    if (Math.fround(short) === value) return `${short}`;
  }
  return `${value}`;
}

export function describeOperands(operands: readonly Operand[]): string {
  const [a, b, tolerance] = operands.map(describeOperand);
  return `got ${a} and ${b}${tolerance ? `, with a tolerance of ${tolerance}` : ''}`;
}

function describeItem({ globalId, localId, groupId, text }: AssertionFailure): string {
  const id = (ids: Size3) => `(${ids.join(', ')})`;
  return `  item ${id(globalId)}, local ${id(localId)}, group ${id(groupId)}${text && `: ${text.trimEnd()}`}`;
}

function describeAssertion({ assertion, failures }: Failed, files: Source['files']): string[] {
  const { file, line, expression, count } = assertion;
  const sourceLine = files.get(file)?.split('\n', line)[line - 1];
  const shown = failures.slice(0, SHOWN_ITEMS);
  const number = (value: number) => value.toLocaleString('en-US');
  return [
    `${file}:${line}: failed ${count === 1 ? 'once' : `${number(count)} times`}: ${expression}`,
    ...(sourceLine ? [`${`${line}`.padStart(5)} | ${sourceLine.slice(0, SHOWN_COLUMNS)}`] : []),
    ...shown.map(describeItem),
    ...(count > shown.length ? [`  and ${number(count - shown.length)} more`] : []),
  ];
}

export function describeFailures(
  { kernel, device }: ProbedLaunch,
  failed: readonly Failed[],
  files: Source['files'],
): string {
  const subject = failed.length === 1 ? 'An assertion' : `${failed.length} assertions`;
  return [
    `${subject} failed in kernel ${kernel} on ${device.id} (${device.name})`,
    ...failed.slice(0, SHOWN_ASSERTIONS).flatMap((each) => describeAssertion(each, files)),
    ...(failed.length > SHOWN_ASSERTIONS ? [`and ${failed.length - SHOWN_ASSERTIONS} more assertions`] : []),
  ].join('\n');
}
