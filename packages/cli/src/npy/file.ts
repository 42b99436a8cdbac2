/** NumPy's .npy format: a magic string, a version, the length of a header, the header as a Python literal, the items. */
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { ArgumentError } from '@kernelport/core';
import { alignUp } from '@kernelport/core/plugin';
import { fileError, saveFile } from '../files.js';
import { type NdArray, slotsOf } from '../nd-array.js';
import { product } from '../scalars.js';
import { type Dtype, formatDtype, formatShape, isShape, parseDtype } from './dtype.js';

const MAGIC = Buffer.from('\x93NUMPY', 'latin1');
const LENGTH_AT = MAGIC.length + 2;
const HEADER_ALIGNMENT = 64;
const MAX_HEADER_BYTES = 2 ** 20;
const CHUNK_BYTES = 2 ** 24;

const PYTHON_TOKEN = /'([^']*)'|"[^"]*"|,\s*(?=[)\]}])|[()]|True|False|(?<=\d)L/g;
const AS_JSON: Record<string, string> = { '(': '[', ')': ']', True: 'true', False: 'false' };

/** The literal differs from JSON in its quotes, tuples, booleans and trailing commas, and in Python 2's long suffix. */
function parseHeader(text: string): { descr: unknown; fortran_order: boolean; shape: number[] } {
  const json = text.replace(PYTHON_TOKEN, (token, quoted?: string) => {
    if (quoted !== undefined) return JSON.stringify(quoted);
    return token.startsWith('"') ? token : (AS_JSON[token] ?? '');
  });
  try {
    const header = JSON.parse(json);
    if (isShape(header.shape) && typeof header.fortran_order === 'boolean') return header;
  } catch {
    // The same error serves for text that is not a literal, and for a literal that is not a header.
  }
  throw new ArgumentError('its header is damaged');
}

function swapToHostOrder(bytes: Uint8Array, { item, swapped }: Dtype): void {
  for (const { offset, type } of slotsOf(item).filter((_, i) => swapped[i])) {
    for (let at = offset; at < bytes.length; at += item.size) {
      for (let low = at, high = at + type.size - 1; low < high; low++, high--) {
        const byte = bytes[low];
        bytes[low] = bytes[high];
        bytes[high] = byte;
      }
    }
  }
}

/** Reorders items whose first index runs fastest, so that the last does. */
function fromFortranOrder(bytes: Uint8Array, shape: readonly number[], itemBytes: number): Uint8Array<ArrayBuffer> {
  const result = new Uint8Array(bytes.length);
  const strides = shape.map((_, axis) => product(shape.slice(axis + 1)) * itemBytes);
  for (let source = 0; source < bytes.length; source += itemBytes) {
    let rest = source / itemBytes;
    let target = 0;
    for (const [axis, size] of shape.entries()) {
      target += (rest % size) * strides[axis];
      rest = Math.floor(rest / size);
    }
    for (let k = 0; k < itemBytes; k++) result[target + k] = bytes[source + k];
  }
  return result;
}

export function decodeNpy(file: Buffer): NdArray {
  if (!file.subarray(0, MAGIC.length).equals(MAGIC)) {
    const isArchive = file.toString('latin1', 0, 2) === 'PK';
    throw new ArgumentError(
      `it is ${isArchive ? 'an .npz archive' : 'not a .npy file'}. Save one array with numpy.save`,
    );
  }
  if (file.length < LENGTH_AT + 4) throw new ArgumentError('it ends inside its header');
  const version = file[MAGIC.length];
  if (version < 1 || version > 3) throw new ArgumentError(`its format is version ${version}, not 1, 2 or 3`);
  const lengthBytes = version === 1 ? 2 : 4;
  const headerBytes = file.readUIntLE(LENGTH_AT, lengthBytes);
  if (headerBytes > MAX_HEADER_BYTES) throw new ArgumentError(`its header is longer than ${MAX_HEADER_BYTES} bytes`);
  const start = LENGTH_AT + lengthBytes + headerBytes;
  if (file.length < start) throw new ArgumentError('it ends inside its header');

  const header = parseHeader(file.toString(version === 3 ? 'utf8' : 'latin1', LENGTH_AT + lengthBytes, start));
  const dtype = parseDtype(header.descr);
  const itemBytes = dtype.item.size * product(dtype.shape);
  const data = file.subarray(start);
  const expected = product(header.shape) * itemBytes;
  if (data.length !== expected) {
    throw new ArgumentError(
      `its shape ${formatShape(header.shape)} needs ${expected} bytes, but it has ${data.length}`,
    );
  }
  const bytes = header.fortran_order ? fromFortranOrder(data, header.shape, itemBytes) : new Uint8Array(data);
  swapToHostOrder(bytes, dtype);
  return { item: dtype.item, shape: [...header.shape, ...dtype.shape], bytes };
}

/** Writes the oldest version that can hold the header, as NumPy does. */
function encodeHeader({ item, shape }: NdArray): Buffer {
  const literal = `{'descr': ${formatDtype(item)}, 'fortran_order': False, 'shape': ${formatShape(shape)}, }`;
  const text = Buffer.from(literal);
  const asciiVersion = text.length < 2 ** 16 - HEADER_ALIGNMENT ? 1 : 2;
  const version = text.length === literal.length ? asciiVersion : 3;
  const textAt = LENGTH_AT + (version === 1 ? 2 : 4);
  const header = Buffer.alloc(alignUp(textAt + text.length + 1, HEADER_ALIGNMENT), ' ');
  header.set([...MAGIC, version, 0]);
  header.writeUIntLE(header.length - textAt, LENGTH_AT, textAt - LENGTH_AT);
  header.set(text, textAt);
  header.write('\n', header.length - 1);
  return header;
}

export async function readNpy(path: string): Promise<NdArray> {
  try {
    // As a stream, since readFile stops at 2 GiB.
    return decodeNpy(await buffer(createReadStream(path, { highWaterMark: CHUNK_BYTES })));
  } catch (error) {
    throw fileError('read', path, error);
  }
}

export function writeNpy(path: string, array: NdArray): Promise<void> {
  return saveFile(path, [encodeHeader(array), array.bytes]);
}
