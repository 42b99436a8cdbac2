/**
 * A program's binary: a line of JSON, then the driver's own bytes. The JSON holds the source, because a driver may
 * refuse its own older binaries or offer none, and because very large launches need a rewritten shader.
 */
import { ArgumentError } from '@kernelport/core';
import type { NativeBinary } from './thread/shader.js';

const LINE_FEED = 0x0a;

export function encodeBinary(text: string, native: NativeBinary | undefined): Uint8Array {
  const header = Buffer.from(`${JSON.stringify({ text, format: native?.format })}\n`);
  return new Uint8Array(Buffer.concat(native ? [header, native.bytes] : [header]));
}

export function decodeBinary(binary: Uint8Array): { text: string; native: NativeBinary | undefined } {
  const end = binary.indexOf(LINE_FEED);
  try {
    const { text, format } = JSON.parse(new TextDecoder().decode(binary.subarray(0, end)));
    return { text, native: format && { format, bytes: new Uint8Array(binary.subarray(end + 1)) } };
  } catch (cause) {
    throw new ArgumentError('The binary is not that of an OpenGL ES program', { cause });
  }
}
