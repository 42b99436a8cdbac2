/** Lays out a module that imports its memory and some functions from `host`, and exports its last function as `run`. */
import { MAX_PAGES } from '../abi.js';
import { ByteWriter } from './bytes.js';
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

function sized(bytes: ArrayLike<number>): Uint8Array {
  return new ByteWriter().appendSized(bytes).bytes;
}

function name(text: string): Uint8Array {
  return sized(new TextEncoder().encode(text));
}

function functionType(parameters: readonly ValueType[], results: readonly ValueType[]): number[] {
  const codes = (types: readonly ValueType[]) => sized(types.map((type) => TYPE_CODES[type]));
  return [FUNCTION_TYPE, ...codes(parameters), ...codes(results)];
}

function writeSection(module: ByteWriter, id: number, entries: readonly ArrayLike<number>[]): void {
  const section = new ByteWriter().append(unsigned(entries.length));
  for (const entry of entries) section.appendMany(entry);
  module.append([id]).appendSized(section.bytes);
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
  const module = new ByteWriter().append(PREAMBLE);
  writeSection(module, SECTIONS.type, types);
  writeSection(module, SECTIONS.import, imported);
  writeSection(module, SECTIONS.function, typeIndices);
  writeSection(module, SECTIONS.export, [[...name('run'), KINDS.function, ...unsigned(types.length - 1)]]);
  writeSection(module, SECTIONS.code, bodies);
  return module.bytes.slice();
}
