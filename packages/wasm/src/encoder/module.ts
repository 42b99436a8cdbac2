/** Lays out a module that imports its memory and some functions from `host`, and exports its last function as `run`. */
import { MAX_PAGES } from '../abi.js';
import { type FunctionWriter, TYPE_CODES, type ValueType } from './function.js';
import { unsigned } from './numbers.js';

const PREAMBLE = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const SECTIONS = { type: 1, import: 2, function: 3, export: 7, code: 10 } as const;
const FUNCTION_TYPE = 0x60;
const KINDS = { function: 0, memory: 2 } as const;
const LIMITS = { bounded: 1, shared: 3 } as const;

export interface Import {
  readonly name: string;
  readonly parameters: readonly ValueType[];
  readonly results: readonly ValueType[];
}

type Bytes = readonly number[];

function sized(bytes: Bytes): Bytes {
  return unsigned(bytes.length).concat(bytes);
}

function list(entries: readonly Bytes[]): Bytes {
  return unsigned(entries.length).concat(...entries);
}

function name(text: string): Bytes {
  return sized([...new TextEncoder().encode(text)]);
}

function section(id: number, entries: readonly Bytes[]): Bytes {
  return [id].concat(sized(list(entries)));
}

function functionType(parameters: readonly ValueType[], results: readonly ValueType[]): Bytes {
  const codes = (types: readonly ValueType[]) => sized(types.map((type) => TYPE_CODES[type]));
  return [FUNCTION_TYPE, ...codes(parameters), ...codes(results)];
}

/** Functions are numbered with the imports first. Each has a type of its own, with the same number. */
export function encodeModule(
  imports: readonly Import[],
  functions: readonly FunctionWriter[],
  sharedMemory: boolean,
): Uint8Array<ArrayBuffer> {
  const types = [
    ...imports.map(({ parameters, results }) => functionType(parameters, results)),
    ...functions.map(({ parameters, results }) =>
      functionType(
        parameters.map(({ type }) => type),
        results,
      ),
    ),
  ];
  const limits = [sharedMemory ? LIMITS.shared : LIMITS.bounded, 0, ...unsigned(MAX_PAGES)];
  const imported = [
    [...name('host'), ...name('memory'), KINDS.memory, ...limits],
    ...imports.map((entry, index) => [...name('host'), ...name(entry.name), KINDS.function, ...unsigned(index)]),
  ];
  const typeIndices = functions.map((_, index) => unsigned(imports.length + index));
  const bodies = functions.map((writer) => sized(writer.encode()));
  return new Uint8Array(
    PREAMBLE.concat(
      section(SECTIONS.type, types),
      section(SECTIONS.import, imported),
      section(SECTIONS.function, typeIndices),
      section(SECTIONS.export, [[...name('run'), KINDS.function, ...unsigned(types.length - 1)]]),
      section(SECTIONS.code, bodies),
    ),
  );
}
