/**
 * The format of exported binaries and of the disk cache. Every later release must open what an earlier one wrote.
 *
 *   "KPRT" | version | checksum of what follows | header length | header, JSON in UTF-8 | payload
 *
 * The three numbers are little-endian 32-bit words, and the checksum is 32-bit FNV-1a.
 */
import type { CompilerMessage } from '../contract/language.js';
import type { KernelSignature } from '../contract/signature.js';
import { ArgumentError } from '../errors.js';

const MAGIC = 0x5452504b;
export const ENVELOPE_VERSION = 1;
const CHECKED_FROM = 12;
const HEADER_FROM = 16;

export interface EnvelopeHeader {
  /** `driver`: what the driver's `getBinary` gave. `source`: prepared text, for a device that has no binary form. */
  readonly payload: 'driver' | 'source';
  readonly backend: string;
  readonly device: string;
  readonly driverVersion: string;
  readonly language: string;
  readonly flags: readonly string[];
  readonly signatures: readonly KernelSignature[];
  /** The compiler's warnings, which the cache keeps so that a hit reports them too. */
  readonly messages?: readonly CompilerMessage[];
}

export interface Envelope {
  readonly header: EnvelopeHeader;
  readonly payload: Uint8Array;
}

function checksum(bytes: Uint8Array): number {
  let hash = 0x811c9dc5;
  for (let i = CHECKED_FROM; i < bytes.length; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193);
  return hash >>> 0;
}

export function seal({ header, payload }: Envelope): Uint8Array<ArrayBuffer> {
  const json = new TextEncoder().encode(JSON.stringify(header));
  const bytes = new Uint8Array(HEADER_FROM + json.length + payload.length);
  const view = new DataView(bytes.buffer);
  bytes.set(json, HEADER_FROM);
  bytes.set(payload, HEADER_FROM + json.length);
  view.setUint32(0, MAGIC, true);
  view.setUint32(4, ENVELOPE_VERSION, true);
  view.setUint32(12, json.length, true);
  view.setUint32(8, checksum(bytes), true);
  return bytes;
}

/** Checks an envelope and copies its contents out. A driver may crash on a damaged binary, so none reaches it. */
export function unseal(bytes: Uint8Array): Envelope {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < HEADER_FROM || view.getUint32(0, true) !== MAGIC) {
    throw new ArgumentError('This is not a Kernelport program binary: it must come from getBinaries()');
  }
  const version = view.getUint32(4, true);
  if (version !== ENVELOPE_VERSION) {
    throw new ArgumentError(
      `The binary is of format ${version}, and this Kernelport reads format ${ENVELOPE_VERSION}. Upgrade it`,
    );
  }
  if (view.getUint32(8, true) !== checksum(bytes))
    throw new ArgumentError('The binary is damaged or cut short: its checksum is wrong');
  const payloadFrom = HEADER_FROM + view.getUint32(12, true);
  const header = JSON.parse(new TextDecoder().decode(bytes.subarray(HEADER_FROM, payloadFrom))) as EnvelopeHeader;
  return { header, payload: new Uint8Array(bytes.subarray(payloadFrom)) };
}
