/**
 * A program's binary: a mark, the length of the notes, the notes as JSON, and then the driver's own binary. Binaries
 * of release 0.1.0 are the driver's alone.
 */

/** What was learnt from the source, and is needed without it. */
export interface ProgramNotes {
  /** By kernel, for a driver that has the fault `large-private-memory`. */
  readonly privateBytes?: Readonly<Record<string, number>>;
}

const MARK = Buffer.from('Kernelport OpenCL 2\0');
const NOTES_START = MARK.length + 4;

export function joinBinary(notes: ProgramNotes, driverBinary: Uint8Array): Uint8Array {
  const json = Buffer.from(JSON.stringify(notes));
  const length = Buffer.alloc(4);
  length.writeUInt32LE(json.length);
  return Buffer.concat([MARK, length, json, driverBinary]);
}

export function splitBinary(binary: Uint8Array): { notes: ProgramNotes | undefined; driverBinary: Uint8Array } {
  const bytes = Buffer.from(binary.buffer, binary.byteOffset, binary.byteLength);
  if (!MARK.equals(bytes.subarray(0, MARK.length))) return { notes: undefined, driverBinary: binary };
  try {
    const end = NOTES_START + bytes.readUInt32LE(MARK.length);
    return { notes: { ...JSON.parse(bytes.toString('utf8', NOTES_START, end)) }, driverBinary: binary.subarray(end) };
  } catch (cause) {
    throw new TypeError('The binary is damaged', { cause });
  }
}
