/**
 * `printf` as stores to a hidden buffer of words.
 *
 * Word 0 counts the words that records have claimed, and word 1 is set when a record did not fit. A record is the
 * number of its `printf`, counted from 1, and then each lane of each argument: one word, or two for 64 bits. A
 * record that does not fit leaves a 0 in place of its number.
 */
import {
  binary,
  bitcast,
  compare,
  convert,
  indexPlace,
  load,
  read,
  swizzle,
  variablePlace,
} from '../../../ir/build.js';
import {
  type AtomicOperation,
  type Block,
  type Expression,
  lanesOf,
  type Place,
  type Print,
  type Statement,
  scalars,
  type Variable,
  vectorOf,
} from '../../../ir/index.js';
import { assign, declare, generated, ifStatement, temporary, uint } from '../../../transform/nodes.js';
import { printfBytes, printfHeaderWords } from '../abi.js';
import { printfBuffer } from './shader.js';

function word(index: Expression): Place {
  return indexPlace(variablePlace(printfBuffer), index, generated);
}

function wordsOf(value: Expression): Expression[] {
  const { type } = value;
  if (type.kind === 'vector') {
    return Array.from({ length: lanesOf(type) }, (_, lane) => wordsOf(swizzle(value, [lane]))).flat();
  }
  if (type.size === 8) return wordsOf(bitcast(vectorOf(scalars.uint, 2), value));
  return [type === scalars.float ? bitcast(scalars.uint, value) : convert(scalars.uint, value)];
}

function update(operation: AtomicOperation, index: number, value: number, result?: Variable): Statement {
  return { kind: 'atomic', operation, place: word(uint(index)), value: uint(value), result, location: generated };
}

export function recordPrint({ args }: Print, id: number): Block {
  const values = args.map((arg) => temporary('printed', arg.type));
  const words = [uint(id), ...values.flatMap((value) => wordsOf(read(value)))];
  const start = temporary('record', scalars.uint);
  const lastStart = uint(printfBytes / 4 - printfHeaderWords - words.length);
  const stores = words.map((value, i) => assign(word(binary('+', read(start), uint(printfHeaderWords + i))), value));
  const firstFree = binary('+', read(start), uint(printfHeaderWords));
  const endMark = ifStatement(compare('<', firstFree, uint(printfBytes / 4)), [assign(word(firstFree), uint(0))]);
  const overflow = [update('or', 1, 1), endMark];
  // Nothing is claimed once the buffer is full, so the count cannot wrap around.
  return [
    ifStatement(compare('==', load(word(uint(1))), uint(0)), [
      ...values.map((value, i) => declare(value, args[i])),
      update('add', 0, words.length, start),
      ifStatement(compare('<=', read(start), lastStart), stores, overflow),
    ]),
  ];
}
